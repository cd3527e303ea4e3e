import { Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import { Busboy, type BusboyInstance } from "@fastify/busboy";
import { RequestError } from "@/lib/core/errors";
import { overLimit } from "@/lib/core/limits";
import { settings } from "@/lib/platform/settings/settings";
import type { Upload } from "./upload";

/** Room for boundaries, part headers and the small fields beside the file. */
export const ENVELOPE_BYTES = 64 * 1024;

const HOW = 'Send multipart/form-data with one file in the field "file", as in curl -F file=@name.';

function tooLarge(): RequestError {
  return overLimit("The file", settings().limits, "fileBytes");
}

function malformed(fault: string): RequestError {
  return new RequestError(400, "malformed_upload", `${fault} ${HOW}`);
}

function parserFor(request: Request, fileSize: number): BusboyInstance {
  const type = request.headers.get("content-type") ?? "";
  if (!/^multipart\/form-data/i.test(type)) throw malformed("The body is not a form.");
  try {
    return new Busboy({ headers: { "content-type": type }, limits: { fileSize, files: 1 } });
  } catch {
    throw malformed("The Content-Type names no boundary.");
  }
}

/** Reads a form with one file, and stops at the first byte past the limit. */
export function receiveUpload(request: Request): Promise<Upload> {
  const { fileBytes } = settings().limits;
  const mostBytes = fileBytes + ENVELOPE_BYTES;
  const declaredBytes = Number(request.headers.get("content-length"));
  if (declaredBytes > mostBytes) throw tooLarge();
  const parser = parserFor(request, fileBytes);
  if (!request.body) throw malformed("The body is empty.");
  const body = Readable.fromWeb(request.body as ReadableStream);

  return new Promise((resolve, reject) => {
    const fields = new Map<string, string>();
    // Its pages cost nothing until they are written, and filling it as the parts come spares a copy.
    const room = Buffer.allocUnsafeSlow(Math.min(declaredBytes || fileBytes, fileBytes));
    let size = 0;
    let file: Pick<Upload, "name" | "declaredType"> | undefined;
    let received = 0;
    const refuse = (error: RequestError): void => {
      body.unpipe(parser).pause();
      reject(error);
    };
    const broken = (): void => refuse(malformed("The form is cut short or broken."));

    parser.on("field", (name, value) => fields.set(name, value));
    parser.on("file", (field, stream, name, _encoding, declaredType) => {
      if (field === "file") file = { name: unescapeName(name ?? ""), declaredType };
      stream.on("data", (chunk: Buffer) => (size += chunk.copy(room, size)));
      stream.on("limit", () => refuse(tooLarge())).on("error", broken);
    });
    parser.on("filesLimit", () => refuse(malformed("The form holds several files.")));
    parser.on("error", broken).on("finish", () => {
      if (!file) return refuse(malformed('The form has no file in the field "file".'));
      resolve({ ...file, bytes: room.subarray(0, size), fields: Object.fromEntries(fields) });
    });
    body.on("error", broken).pipe(parser);
    body.on("data", (chunk: Buffer) => {
      if ((received += chunk.length) > mostBytes) refuse(tooLarge());
    });
  });
}

/** Browsers and curl escape these three in a file's name, and nothing else. */
export function unescapeName(name: string): string {
  return name.replace(/%(22|0D|0A)/g, decodeURIComponent);
}
