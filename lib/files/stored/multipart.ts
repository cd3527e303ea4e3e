import { Readable } from "node:stream";
import { Busboy } from "@fastify/busboy";
import { RequestError } from "@/lib/core/errors";
import { overLimit } from "@/lib/core/limits";
import { receiveRequest } from "@/lib/platform/in-flight/receive";
import { settings } from "@/lib/platform/settings/settings";
import { inTheirCharsets } from "./field-charsets";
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
export async function receiveUpload(
  request: Request,
): Promise<Upload & { entries: Form["fields"] }> {
  const type = request.headers.get("content-type") ?? "";
  if (!/^multipart\/form-data/i.test(type)) throw UPLOAD.malformed("The body is not a form.");
  const most = settings().limits.fileBytes + ENVELOPE_BYTES;
  const chunks = await receiveRequest(request, most, () => UPLOAD.tooLarge("fileBytes"));
  const form = await readForm(type, chunks, UPLOAD);
  const [field, file] = form.files[0] ?? [];
  if (!file || field !== "file")
    throw UPLOAD.malformed('The form has no file in the field "file".');
  return { ...file, fields: Object.fromEntries(form.fields), entries: form.fields };
}

export function readForm(type: string, chunks: Uint8Array[], rules: FormRules): Promise<Form> {
  const { fileBytes: fileSize, payloadBytes: fieldSize } = settings().limits;
  const length = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  if (length === 0) throw rules.malformed("The body is empty.");
  if (!/boundary=/i.test(type)) throw rules.malformed("The Content-Type names no boundary.");
  // Its pages cost nothing until they are written, and filling it as the parts come spares a copy.
  const room = Buffer.allocUnsafeSlow(length);
  const form: Form = { fields: [], files: [] };
  const body = Readable.from(chunks, { objectMode: false });
  let filled = 0;

  return new Promise<Form>((resolve, reject) => {
    const limits = { fileSize, fieldSize, ...rules.most };
    const parser = new Busboy({ headers: { "content-type": type }, limits });
    const withCharsets = async (): Promise<Form> => ({
      ...form,
      fields: await inTheirCharsets(form.fields, type, chunks),
    });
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
    parser.on("error", reject).on("finish", () => resolve(withCharsets()));
    body.on("error", reject).pipe(parser);
  }).catch((error: unknown) => {
    body.unpipe().pause();
    throw error instanceof RequestError
      ? error
      : rules.malformed("The form is cut short or broken.");
  });
}
