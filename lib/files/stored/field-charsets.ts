// Busboy knows few charsets, hides the one that a part names, and replaces bad bytes without a word.
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { Dicer } from "@fastify/busboy";
import { charsetOf, decodeExactly } from "@/lib/core/decode-text";

type Field = [name: string, text: string];

interface TextPart {
  charset: string | undefined;
  bytes: Promise<Buffer>;
}

/** The fields of a well-formed form, each read in its part's charset, or else the form's. */
export async function inTheirCharsets(
  fields: Field[],
  type: string,
  chunks: Uint8Array[],
): Promise<Field[]> {
  if (!fields.some(([, text]) => /[\x80-\uffff]/.test(text))) return fields;
  const parts = await textParts(type, chunks);
  if (parts.length !== fields.length) return fields;
  const ofForm = fields.find(([name]) => name === "_charset_")?.[1] ?? charsetOf(type);
  return Promise.all(
    parts.map(async ({ charset, bytes }, at): Promise<Field> => [
      fields[at]?.[0] ?? "",
      decodeExactly(await bytes, charset ?? ofForm),
    ]),
  );
}

function textParts(type: string, chunks: Uint8Array[]): Promise<TextPart[]> {
  const [, quoted, bare = ""] = /boundary=(?:"([^"]+)"|([^;\s]+))/i.exec(type) ?? [];
  const parts: TextPart[] = [];
  return new Promise((resolve, reject) => {
    const parser = new Dicer({ boundary: quoted ?? bare });
    parser.on("part", (part) => {
      part.on("error", reject).on("header", (header) => {
        const first = (name: string): string =>
          (header as Record<string, string[]>)[name]?.[0] ?? "";
        const [disposition, partType] = [first("content-disposition"), first("content-type")];
        const isFile =
          /;\s*filename\*?=/i.test(disposition) || /^application\/octet-stream/i.test(partType);
        if (isFile || !/^form-data/i.test(disposition)) return void part.resume();
        const bytes = buffer(part);
        bytes.catch(reject);
        parts.push({ charset: charsetOf(partType), bytes });
      });
    });
    parser.on("error", reject).on("finish", () => resolve(parts));
    Readable.from(chunks, { objectMode: false }).pipe(parser);
  });
}
