import { isUtf8 } from "node:buffer";
import { unescape } from "node:querystring";
import contentDisposition from "content-disposition";
import type { FileValue } from "@/lib/core/file";
import type { RunFacts } from "@/lib/core/node-context";
import { isTextType } from "@/lib/files/formats/formats";
import { extensionOf, mediaTypeOf } from "@/lib/files/formats/media-type";
import { storeRunFile } from "@/lib/files/stored/run-files";
import type { DownloadRule, Reply } from "@/lib/platform/egress/fetch-reply";
import { derivedId } from "@/lib/platform/ids";
import { settings } from "@/lib/platform/settings/settings";
import type { HttpConfig } from "./definition";

const TEXT_TYPE = /^\s*text\/|^[^;]*[/+-](json|ndjson|xml|yaml|javascript|urlencoded)\s*(;|$)/i;

export function downloadRule({ response, method }: HttpConfig): DownloadRule {
  const isWanted = response === "file";
  return {
    mayBeFile: ({ status, headers }) =>
      status < 400 && (isWanted || !TEXT_TYPE.test(headers["content-type"] ?? "")),
    isFile: (reply) => {
      if (reply.status >= 400 || method === "HEAD") return false;
      if (reply.bytes.length === 0) return isWanted && reply.status === 200;
      return isWanted || isBinary(reply);
    },
  };
}

function isBinary({ headers, bytes }: Reply): boolean {
  const sniffed = mediaTypeOf("", null, bytes);
  const isText = isTextType(sniffed);
  // Only the signature of a known format overrules a server that says it sends text.
  if (TEXT_TYPE.test(headers["content-type"] ?? ""))
    return !isText && sniffed !== "application/octet-stream";
  const isAttachment = /^\s*attachment/i.test(headers["content-disposition"] ?? "");
  return isAttachment || !isText || !isUtf8(bytes) || bytes.length > settings().limits.payloadBytes;
}

/** The id comes from the key, so a request that is sent again after a crash leaves one file. */
export function storeDownload(
  run: RunFacts,
  idempotencyKey: string,
  url: string,
  { headers, bytes }: Reply,
): Promise<FileValue> {
  const given = offeredName(headers["content-disposition"] ?? "") || nameInUrl(url) || "download";
  const mediaType = mediaTypeOf(given, headers["content-type"] ?? null, bytes);
  const name = /\.\w+$/.test(given) ? given : given + extensionOf(mediaType);
  const file = { id: derivedId(idempotencyKey, "download"), name, mediaType };
  return storeRunFile(run, file, bytes as Uint8Array<ArrayBuffer>);
}

/** The file name in a `Content-Disposition`. */
export function offeredName(header: string): string | undefined {
  let name: string | undefined;
  try {
    name = contentDisposition.parse(header).parameters.filename;
  } catch {
    // Many servers leave a name with spaces unquoted.
    name = /filename="?([^";]+)/i.exec(header)?.[1];
  }
  if (!name || /[\u0100-\uffff]/.test(name)) return name;
  // Headers arrive as Latin-1, and servers write names in UTF-8.
  const written = Buffer.from(name, "latin1");
  return isUtf8(written) ? written.toString() : name;
}

function nameInUrl(url: string): string {
  return unescape(new URL(url).pathname.split("/").findLast(Boolean) ?? "");
}
