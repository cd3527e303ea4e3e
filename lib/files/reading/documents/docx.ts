import mammoth from "mammoth";
import type { Limits } from "@/lib/core/limits";
import { guardZip } from "../zip-guard";
import type { DocumentText } from "./document-text";
import { htmlText } from "./html-text";

/** By way of HTML, because mammoth's plain text leaves out footnotes and the rows of tables. */
export async function readDocx(bytes: Uint8Array, limits: Limits): Promise<DocumentText> {
  await guardZip(bytes, limits);
  const { value } = await mammoth.convertToHtml(
    { buffer: Buffer.from(bytes) },
    {
      convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
      externalFileAccess: false,
      // The document's own map could hide text.
      includeEmbeddedStyleMap: false,
    },
  );
  const withoutBackLinks = value.replace(/ <a href="#(foot|end)note-ref-[^"]*">↑<\/a>/g, "");
  return { text: htmlText(withoutBackLinks), pages: null, warnings: [] };
}
