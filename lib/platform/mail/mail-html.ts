import { randomBytes } from "node:crypto";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { escaped } from "./plain-html";

/** Mail programs drop style sheets. */
const TABLE = '<table border="1" cellpadding="6" style="border-collapse: collapse">';
/** A mail program fetches an image unasked, which would hand its address to whoever chose it. */
const NO_IMAGES = { disable: { null: ["labelStartImage"] } };

/** `parts` are Markdown and literal text by turns. HTML in either stays text. */
export function mailHtml(parts: string[]): string {
  const [before = "", value = "", after = ""] = parts;
  // A body that is one value, such as an agent's answer, has no other Markdown.
  const isOneValue = parts.length === 3 && !(before + after).trim();
  // Letters and digits pass through Markdown unchanged, even inside an address.
  const mark = `x${randomBytes(8).toString("hex")}x`;
  const marked = parts.map((part, index) => (index % 2 && part ? `${mark}${index}x` : part));
  const source = isOneValue ? value : marked.join("");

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
