import { Readable } from "node:stream";
import contentDisposition from "content-disposition";
import type { Actor } from "@/lib/platform/access/actor";
import { isImage } from "../formats/formats";
import { getFile } from "./access";
import { fileChunks } from "./store";

/** A file is somebody's data: a browser saves it, and never runs it as a page or a script of ours. */
export async function downloadFile(actor: Actor, id: string): Promise<Response> {
  const { name, media_type, size } = await getFile(actor, id);
  const fallback = name.replace(/[^\w .,()+=@-]/g, "_");
  const chunks = Readable.from(fileChunks(id), { highWaterMark: 1 });
  return new Response(Readable.toWeb(chunks) as ReadableStream, {
    headers: {
      "content-type": isHarmless(media_type) ? media_type : "application/octet-stream",
      "content-length": String(size),
      "content-disposition": contentDisposition(name, { fallback }),
      "content-security-policy": "sandbox; default-src 'none'",
      "cross-origin-resource-policy": "same-origin",
      "x-content-type-options": "nosniff",
      "cache-control": "no-store",
    },
  });
}

/** A script or a style sheet would load in spite of the disposition, so only known types are named. */
function isHarmless(type: string): boolean {
  const documents =
    /^(text\/(plain|csv|markdown|tab-separated-values)|application\/(pdf|json|zip|vnd\.openxmlformats-[\w.-]+))$/;
  return isImage(type) || documents.test(type);
}
