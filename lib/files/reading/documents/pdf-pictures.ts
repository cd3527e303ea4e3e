// A job: see lib/platform/offload. A scan is one picture a page, so it needs no renderer.
import { encode } from "fast-png";
import { getResolvedPDFJS } from "unpdf";
import { openPdf } from "./pdf";
import { readPage, type Pdf } from "./pdf-page";

export interface ScannedPage {
  page: number;
  /** Grey PNG files. Some scanners store a page in strips. */
  pictures: Uint8Array[];
}

interface Bitmap {
  width: number;
  height: number;
  /** 1 is a bit for each pixel, 2 is RGB and 3 is RGBA. */
  kind: number;
  data?: Uint8Array;
}

const LONGEST_SIDE = 2400;
const MOST_STRIPS = 12;
/** A smaller picture is a mark or a rule, and holds no text. */
const LEAST_PIXELS = 2000;

/** The next few pages after `after` that show a picture and no text. */
export async function scannedPages(job: {
  bytes: Uint8Array;
  after: number;
  most: number;
}): Promise<ScannedPage[]> {
  const pdf = await openPdf(job.bytes);
  const found: ScannedPage[] = [];
  for (let page = job.after + 1; page <= pdf.numPages && found.length < job.most; page++) {
    if ((await readPage(pdf, page)).gap !== "picture") continue;
    const pictures = (await bitmapsOf(pdf, page)).map(greyPng);
    if (pictures.length > 0) found.push({ page, pictures });
  }
  await pdf.loadingTask.destroy();
  return found;
}

async function bitmapsOf(pdf: Pdf, number: number): Promise<Bitmap[]> {
  const { OPS } = await getResolvedPDFJS();
  const page = await pdf.getPage(number);
  const { fnArray, argsArray } = await page.getOperatorList();
  const bitmaps: Bitmap[] = [];
  for (const [at, operation] of fnArray.entries()) {
    if (operation !== OPS.paintImageXObject || bitmaps.length === MOST_STRIPS) continue;
    const [key] = argsArray[at] as [string];
    const store = key.startsWith("g_") ? page.commonObjs : page.objs;
    const bitmap = await new Promise<Bitmap | null>((resolve) => store.get(key, resolve));
    if (bitmap?.data && bitmap.width * bitmap.height >= LEAST_PIXELS) bitmaps.push(bitmap);
  }
  return bitmaps;
}

function greyPng({ width, height, kind, data = new Uint8Array() }: Bitmap): Uint8Array {
  const brightness = (x: number, y: number): number =>
    kind === 1
      ? (((data[y * Math.ceil(width / 8) + (x >> 3)] ?? 0) >> (7 - (x & 7))) & 1) * 255
      : (data[(y * width + x) * (kind + 1) + 1] ?? 0);
  const step = Math.ceil(Math.max(width, height) / LONGEST_SIDE);
  const [columns, rows] = [Math.ceil(width / step), Math.ceil(height / step)];
  const sums = new Float32Array(columns * rows);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const at = Math.floor(y / step) * columns + Math.floor(x / step);
      sums[at] = (sums[at] ?? 0) + brightness(x, y) / step ** 2;
    }
  }
  return encode({ width: columns, height: rows, channels: 1, data: new Uint8ClampedArray(sums) });
}
