import { failureOf, StepError, type Warning } from "@/lib/core/errors";
import { processWide } from "@/lib/core/process-wide";
import type { Format } from "../formats/formats";
import type { ScanTexts } from "./reading";

export interface ScannedFile {
  projectId: string;
  format: Format;
  mediaType: string;
  bytes: Uint8Array;
  mostPages: number;
  signal?: AbortSignal;
}

/** `fault` says why some pages were left unread. */
export type ScanReader = (file: ScannedFile) => Promise<{ texts: ScanTexts; fault?: string }>;

/** It asks a model, which belongs to a higher layer. */
export const { get: scanReader, set: setScanReader } = processWide<ScanReader>("scan reader");

const UNREAD = ["no_text", "pages_without_text"];

/** Reads a file. If it has scanned pages, the project's model reads those, and the file is read again. */
export async function withScans<Result extends { warnings: Warning[] }>(
  file: ScannedFile,
  read: (scans: ScanTexts) => Promise<Result>,
): Promise<Result> {
  if (file.format !== "pdf" && file.format !== "image") return read({});
  let outcome = await read({}).catch(failureOf);
  const notices = "code" in outcome ? [outcome] : outcome.warnings;
  const { texts = {}, fault = "" } = notices.some(({ code }) => UNREAD.includes(code))
    ? await scanReader()(file)
    : {};
  if (Object.keys(texts).length > 0) outcome = await read(texts).catch(failureOf);
  const explained = ({ code, message }: Warning): Warning => ({
    code,
    message: fault && UNREAD.includes(code) ? `${message} ${fault}` : message,
  });
  if ("code" in outcome) throw new StepError(outcome.code, explained(outcome).message);
  return { ...outcome, warnings: outcome.warnings.map(explained) };
}
