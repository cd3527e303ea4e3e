import { Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import { Busboy } from "@fastify/busboy";
import { RequestError } from "@/lib/core/errors";
import { overLimit } from "@/lib/core/limits";
import { settings } from "@/lib/platform/settings/settings";
import type { Upload } from "./upload";

export interface Form {
  fields: [name: string, text: string][];
  files: [name: string, file: Upload][];
}

/** How much a form may hold, and the errors of the route that receives it. */
export interface FormRules {
  most: { fields?: number; files: number };
  tooMany: () => RequestError;
  tooLarge: (limit: "fileBytes" | "payloadBytes") => RequestError;
  malformed: (fault: string) => RequestError;
}

/** Room for boundaries, part headers and the small fields beside the file. */
export const ENVELOPE_BYTES = 64 * 1024;

const HOW = 'Send multipart/form-data with one file in the field "file", as in curl -F file=@name.';
const UPLOAD: FormRules = {
  most: { files: 1 },
  tooMany: () => UPLOAD.malformed("The form holds several files."),
  tooLarge: (limit) => overLimit("The file", settings().limits, limit),
  malformed: (fault) => new RequestError(400, "malformed_upload", `${fault} ${HOW}`),
};

/** Reads a form with one file. */
export async function receiveUpload({ headers, body }: Request): Promise<Upload> {
  const type = headers.get("content-type") ?? "";
  if (!/^multipart\/form-data/i.test(type)) throw UPLOAD.malformed("The body is not a form.");
  if (!body) throw UPLOAD.malformed("The body is empty.");
  const length = Number(headers.get("content-length"));
  const form = await readForm(type, Readable.fromWeb(body as ReadableStream), length, UPLOAD);
  const [field, file] = form.files[0] ?? [];
  if (!file || field !== "file")
    throw UPLOAD.malformed('The form has no file in the field "file".');
  return { ...file, fields: Object.fromEntries(form.fields) };
}

/** Stops at the first byte past a limit. `length` is 0 if the sender declared none. */
export function readForm(
  type: string,
  body: Readable,
  length: number,
  rules: FormRules,
): Promise<Form> {
  const { fileBytes: fileSize, payloadBytes: fieldSize } = settings().limits;
  const mostBytes = fileSize + ENVELOPE_BYTES;
  if (length > mostBytes) throw rules.tooLarge("fileBytes");
  if (!/boundary=/i.test(type)) throw rules.malformed("The Content-Type names no boundary.");
  // Its pages cost nothing until they are written, and filling it as the parts come spares a copy.
  const room = Buffer.allocUnsafeSlow(length || mostBytes);
  const form: Form = { fields: [], files: [] };
  let [received, filled] = [0, 0];

  return new Promise<Form>((resolve, reject) => {
    const limits = { fileSize, fieldSize, ...rules.most };
    const parser = new Busboy({ headers: { "content-type": type }, limits });
    const tooMany = (): void => reject(rules.tooMany());
    parser.on("field", (name, text, _isNameCut, isCut) => {
      if (isCut) reject(rules.tooLarge("payloadBytes"));
      else form.fields.push([name ?? "", text]);
    });
    parser.on("file", (field, stream, name, _encoding, declaredType) => {
      let bytes = room.subarray(0, 0);
      stream.on("data", (chunk: Buffer) => {
        filled += chunk.copy(room, filled);
        bytes = room.subarray(filled - chunk.length - bytes.length, filled);
      });
      stream.on("limit", () => reject(rules.tooLarge("fileBytes"))).on("error", reject);
      stream.on("end", () => {
        // A browser sends a part without name or content for a picker that was left empty.
        if (!name && bytes.length === 0) return;
        // Browsers and curl escape these three in a file's name, and nothing else.
        const unescaped = (name ?? "").replace(/%(22|0D|0A)/g, decodeURIComponent);
        form.files.push([field ?? "", { name: unescaped, declaredType, bytes, fields: {} }]);
      });
    });
    parser.on("fieldsLimit", tooMany).on("filesLimit", tooMany);
    parser.on("error", reject).on("finish", () => resolve(form));
    body.on("error", reject).pipe(parser);
    body.on("data", (chunk: Buffer) => {
      if ((received += chunk.length) > mostBytes) reject(rules.tooLarge("fileBytes"));
    });
    body.on("end", () => received === 0 && reject(rules.malformed("The body is empty.")));
  }).catch((error: unknown) => {
    body.unpipe().pause();
    throw error instanceof RequestError
      ? error
      : rules.malformed("The form is cut short or broken.");
  });
}
