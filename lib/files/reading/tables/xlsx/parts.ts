import { createInflateRaw } from "node:zlib";
import { Parser } from "htmlparser2";
import type { ZipEntry } from "../../../formats/zip-entries";
import { damagedFile } from "../../refusals";

export type Attributes = Record<string, string | undefined>;

/** Elements are named without their namespace prefix. */
export interface XmlReader {
  open?: (name: string, attributes: Attributes) => void;
  text?: (text: string) => void;
  close?: (name: string) => void;
}

/** Streams one XML part of the archive through `reader`. */
export async function readPart({ isStored, packed }: ZipEntry, reader: XmlReader): Promise<void> {
  const local = (name: string): string => name.slice(name.indexOf(":") + 1);
  let depth = 0;
  const parser = new Parser(
    {
      onopentag: (name, attributes) => {
        depth++;
        reader.open?.(local(name), attributes);
      },
      ontext: reader.text,
      onclosetag: (name) => {
        depth--;
        reader.close?.(local(name));
      },
    },
    { xmlMode: true },
  );
  const decoder = new TextDecoder();
  for await (const chunk of isStored ? [packed] : createInflateRaw().end(packed)) {
    parser.write(decoder.decode(chunk as Buffer, { stream: true }));
  }
  // The parser would close what is left open, and so hide that rows are missing.
  if (depth > 0) throw damagedFile();
}

/** Undoes the escape that Excel uses for characters that XML cannot hold. */
export function unescaped(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) =>
    String.fromCharCode(parseInt(code, 16)),
  );
}
