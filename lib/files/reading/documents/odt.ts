import { DomUtils } from "htmlparser2";
import type { Limits } from "@/lib/core/limits";
import { damagedFile, encryptedFile } from "../refusals";
import { htmlText } from "./html-text";
import { openXmlParts } from "./office-xml";
import { descendants, type Element } from "./word/xml";

const TAGS: Record<string, string> = {
  "text:p": "p",
  "text:list": "ul",
  "text:list-item": "li",
  "table:table": "table",
  "table:table-row": "tr",
};
const SPACES: Record<string, string> = {
  "text:s": " ",
  "text:tab": " ",
  "text:line-break": "<br>",
};
/** Deleted text stays in the file while changes are tracked. */
const UNSEEN =
  /^(text:(tracked-changes|note-citation|\w+-source)|dc:\w+|meta:.+|office:binary-data)$/;
const MOST_REPEATS = 100;

/** An OpenDocument text, by way of HTML. */
export async function odtText(bytes: Uint8Array, limits: Limits): Promise<string> {
  const read = await openXmlParts(bytes, limits);
  const manifest = await read("META-INF/manifest.xml");
  if (descendants(manifest, "manifest:encryption-data").length > 0) throw encryptedFile();
  const [body] = descendants(await read("content.xml"), "office:body");
  if (!body) throw damagedFile();
  return htmlText(htmlOf(body));
}

function htmlOf({ name, attribs, children }: Element): string {
  if (UNSEEN.test(name)) return "";
  const inner = children
    .map((child) =>
      DomUtils.isTag(child) ? htmlOf(child) : DomUtils.isText(child) ? child.data : "",
    )
    .join("");
  const count = (key: string, most: number): number =>
    Math.min(Math.max(parseInt(attribs[key] ?? "") || 1, 1), most);
  switch (name) {
    case "text:h": {
      const level = count("text:outline-level", 6);
      return `<h${level}>${inner}</h${level}>`;
    }
    case "table:table-cell": {
      const columns = count("table:number-columns-spanned", MOST_REPEATS);
      const rows = count("table:number-rows-spanned", MOST_REPEATS);
      const cell = `<td colspan="${columns}" rowspan="${rows}">${inner}</td>`;
      return cell.repeat(count("table:number-columns-repeated", MOST_REPEATS));
    }
    case "table:covered-table-cell":
      return "";
    case "text:note":
    case "office:annotation":
      return ` (${name === "text:note" ? "Note" : "Comment"}: ${inner.replace(/<\/?p>/g, " ").trim()})`;
  }
  // Numbered headings are written as lists of one item.
  if (name.startsWith("text:list") && /^\s*<h\d>/.test(inner)) return inner;
  return SPACES[name] ?? (TAGS[name] ? `<${TAGS[name]}>${inner}</${TAGS[name]}>` : inner);
}
