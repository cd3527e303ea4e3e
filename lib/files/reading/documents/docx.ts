import { buffer } from "node:stream/consumers";
import { zipSync } from "fflate";
import mammoth from "mammoth";
import { decodeText } from "@/lib/core/decode-text";
import type { Limits } from "@/lib/core/limits";
import { officeParts } from "../zip";
import { htmlText } from "./html-text";
import { Numbering } from "./word/numbering";
import { appendMargins, spellOut } from "./word/spell-out";
import { parseXml, xmlOf, type Part } from "./word/xml";

const OPTIONS = {
  convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
  externalFileAccess: false,
  // The document's own map could hide text.
  includeEmbeddedStyleMap: false,
  styleMap: ["comment-reference => sup"],
};

/** By way of HTML, because mammoth's plain text leaves out footnotes and the rows of tables. */
export async function docxText(bytes: Uint8Array, limits: Limits): Promise<string> {
  // Mammoth would unpack without a bound, so it gets the parts unpacked.
  const parts = new Map<string, Buffer>();
  for (const { name, chunks } of await officeParts(bytes, limits)) {
    if (/\.(xml|rels)$/i.test(name)) parts.set(name, await buffer(chunks()));
  }
  const parsed = (pattern: RegExp): [string, Part][] =>
    [...parts]
      .filter(([name]) => pattern.test(name))
      .map(([name, xml]) => [name, parseXml(decodeText(xml))]);
  const [lists, styles] = [parsed(/^word\/numbering\d*\.xml$/), parsed(/^word\/styles\d*\.xml$/)];
  for (const [name, part] of parsed(/^word\/(document\d*|footnotes|endnotes|comments)\.xml$/)) {
    spellOut(part, new Numbering(lists[0]?.[1], styles[0]?.[1]));
    if (name.includes("document")) appendMargins(part, parsed(/^word\/(header|footer)\d*\.xml$/));
    parts.set(name, Buffer.from(xmlOf(part)));
  }
  const stored = Buffer.from(zipSync(Object.fromEntries(parts), { level: 0 }));
  const { value } = await mammoth.convertToHtml({ buffer: stored }, OPTIONS);
  return htmlText(value.replace(/ <a href="#(footnote|endnote|comment)-ref-[^"]*">↑<\/a>/g, ""));
}
