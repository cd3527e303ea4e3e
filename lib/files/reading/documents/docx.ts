import { buffer } from "node:stream/consumers";
import { zipSync, type Zippable } from "fflate";
import mammoth from "mammoth";
import type { Limits } from "@/lib/core/limits";
import { officeParts } from "../zip";
import { htmlText } from "./html-text";

const OPTIONS = {
  convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
  externalFileAccess: false,
  // The document's own map could hide text.
  includeEmbeddedStyleMap: false,
};

/** By way of HTML, because mammoth's plain text leaves out footnotes and the rows of tables. */
export async function docxText(bytes: Uint8Array, limits: Limits): Promise<string> {
  // Mammoth would unpack without a bound, so it gets the parts unpacked.
  const parts: Zippable = {};
  for (const { name, chunks } of await officeParts(bytes, limits)) {
    if (/\.(xml|rels)$/i.test(name)) parts[name] = await buffer(chunks());
  }
  const stored = Buffer.from(zipSync(parts, { level: 0 }));
  const { value } = await mammoth.convertToHtml({ buffer: stored }, OPTIONS);
  return htmlText(value.replace(/ <a href="#(foot|end)note-ref-[^"]*">↑<\/a>/g, ""));
}
