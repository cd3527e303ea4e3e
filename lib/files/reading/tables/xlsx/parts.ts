import { StringDecoder } from "node:string_decoder";
import { Parser } from "htmlparser2";
import { damagedFile } from "../../refusals";
import type { ZipEntry } from "../../zip";

export type Attributes = Record<string, string | undefined>;

/** Elements are named without their namespace prefix. */
export interface XmlReader {
  open?: (name: string, attributes: Attributes, parent: string | undefined) => void;
  text?: (text: string, element: string | undefined) => void;
  close?: (name: string) => void;
}

/** Streams one XML part of the archive through `reader`, without the phonetic guides of its text. */
export async function readPart(part: ZipEntry | undefined, reader: XmlReader): Promise<void> {
  const open: string[] = [];
  const parser = new Parser(
    {
      onopentag: (name, attributes) => {
        const local = name.slice(name.indexOf(":") + 1);
        reader.open?.(local, attributes, open.at(-1));
        open.push(local);
      },
      ontext: (text) => open.at(-2) !== "rPh" && reader.text?.(text, open.at(-1)),
      onclosetag: () => {
        const name = open.pop() ?? "";
        reader.close?.(name);
      },
    },
    { xmlMode: true },
  );
  const decoder = new StringDecoder();
  for await (const chunk of part?.chunks() ?? []) parser.write(decoder.write(chunk));
  // The parser would close what is left open, and so hide that rows are missing.
  if (open.length > 0) throw damagedFile();
}

/** The attributes of each element of that name, anywhere or directly `within` another. */
export async function elements(
  part: ZipEntry | undefined,
  wanted: string,
  within?: string,
): Promise<Attributes[]> {
  const found: Attributes[] = [];
  await readPart(part, {
    open: (name, attributes, parent) => {
      if (name === wanted && (!within || parent === within)) found.push(attributes);
    },
  });
  return found;
}

/** Undoes the escape that Excel uses for characters that XML cannot hold. */
export function unescaped(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) =>
    String.fromCharCode(parseInt(code, 16)),
  );
}
