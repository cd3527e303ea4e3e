import { randomBytes } from "node:crypto";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
/** Mail programs drop style sheets. */
const TABLE = '<table border="1" cellpadding="6" style="border-collapse: collapse">';
/** Parsing more would hold up the process. */
const LONGEST_MARKDOWN = 50_000;
/** A mail program fetches an image unasked, which would hand its address to whoever chose it. */
const NO_IMAGES = { disable: { null: ["labelStartImage"] } };

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}

/** `parts` are Markdown and literal text by turns. HTML in either stays text. */
export function mailHtml(parts: string[]): string {
  const [before = "", value = "", after = ""] = parts;
  // A body that is one value, such as an agent's answer, has no other Markdown.
  const isOneValue = parts.length === 3 && !(before + after).trim();
  // Letters and digits pass through Markdown unchanged, even inside an address.
  const mark = `x${randomBytes(8).toString("hex")}x`;
  const marked = parts.map((part, index) => (index % 2 && part ? `${mark}${index}x` : part));
  const source = isOneValue ? value : marked.join("");
  if (source.length > LONGEST_MARKDOWN)
    return `<div style="white-space: pre-wrap">${escaped(parts.join(""))}</div>`;

  const fill = (html: string, show: (text: string) => string): string =>
    html.replace(new RegExp(`${mark}(\\d+)x`, "g"), (_, index) => show(parts[Number(index)] ?? ""));
  const html = micromark(source, {
    extensions: [gfm(), ...(isOneValue ? [NO_IMAGES] : [])],
    htmlExtensions: [gfmHtml()],
  })
    .replaceAll("<table>", TABLE)
    .replace(/ (href|src)="([^"]*)"/g, (_, name: string, written: string) => {
      const address = fill(written, escaped);
      return /^(https?|mailto):/i.test(address) ? ` ${name}="${address}"` : "";
    });
  return fill(html, (text) => escaped(text).replace(/\r?\n/g, "<br>"));
}
