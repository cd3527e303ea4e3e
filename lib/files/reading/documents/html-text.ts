import { Parser } from "htmlparser2";

const UNSEEN = /^(script|style|template|noscript|svg|iframe)$/;
const PARAGRAPHS = /^(p|h[1-6]|title|table|pre|blockquote|figure|hr|dl)$/;
const LINES =
  /^(div|li|ul|ol|tr|dt|dd|caption|section|article|header|footer|nav|main|aside|address|form|fieldset|figcaption|details|summary|option)$/;

/** What a reader would see, with headings, lists, table rows and links marked as in Markdown. */
export function htmlText(html: string): string {
  const writer = new TextWriter();
  new Parser({
    onopentag: (name, attributes) => writer.open(name, attributes),
    ontext: (text) => writer.text(text),
    onclosetag: (name) => writer.close(name),
  }).end(html);
  return writer.parts.join("");
}

class TextWriter {
  readonly parts: string[] = [];
  /** What goes before the next word, if there is one. */
  private owed = { lineBreaks: 0, space: false, marker: "" };
  private depth = { unseen: 0, pre: 0 };
  /** The next number of each open list. Null for bullets. */
  private readonly lists: (number | null)[] = [];
  /** For each open table, the columns that its open cell spans, or 0 between cells. */
  private readonly cellSpans: number[] = [];
  private link: { address: string; start: number } | null = null;

  private get isInCell(): boolean {
    return Boolean(this.cellSpans.at(-1) || this.cellSpans.at(-2));
  }

  open(name: string, attributes: Record<string, string>): void {
    if (UNSEEN.test(name)) this.depth.unseen++;
    if (this.depth.unseen > 0) return;
    // The parser leaves a cell open if an element inside it was never closed.
    if (/^t[rdh]$/.test(name)) this.closeCell();
    this.separate(name);
    if (/^h[1-6]$/.test(name)) this.owed.marker = `${"#".repeat(Number(name[1]))} `;
    else if (name === "br") this.breakLine(Math.min(this.owed.lineBreaks + 1, 2));
    else if (name === "pre") this.depth.pre++;
    else if (name === "table") this.cellSpans.push(0);
    else if (name === "ul") this.lists.push(null);
    else if (name === "ol") this.lists.push(Number(attributes.start) || 1);
    else if (name === "li") this.owed.marker = this.itemMarker();
    else if (name === "td" || name === "th") this.openCell(attributes);
    else if (name === "sup") this.owed.marker += "^";
    else if (name === "img" && attributes.alt) this.text(` [${attributes.alt}] `);
    else if (name === "a") this.link = { address: attributes.href ?? "", start: this.parts.length };
  }

  close(name: string): void {
    if (this.depth.unseen > 0) return void (this.depth.unseen -= Number(UNSEEN.test(name)));
    if (name === "pre") this.depth.pre--;
    else if (name === "ul" || name === "ol") this.lists.pop();
    else if (/^(td|th|table)$/.test(name)) this.closeCell();
    else if (name === "a") this.closeLink();
    if (name === "table") this.cellSpans.pop();
    if (/^(h[1-6]|li|sup)$/.test(name)) this.owed.marker = "";
    this.separate(name);
  }

  text(text: string): void {
    if (this.depth.unseen > 0) return;
    if (this.depth.pre > 0 && !this.isInCell) return this.write(text);
    const words = text.replace(/\s+/g, " ").trim();
    if (/^\s/.test(text)) this.owed.space = true;
    if (words === "") return;
    this.write(this.isInCell ? words.replaceAll("|", "\\|") : words);
    this.owed.space = /\s/.test(text.slice(-1));
  }

  private write(text: string): void {
    const { lineBreaks, space, marker } = this.owed;
    const gap = "\n".repeat(lineBreaks) || (space ? " " : "");
    this.parts.push((this.parts.length > 0 ? gap : "") + marker + text);
    this.owed = { lineBreaks: 0, space: false, marker: "" };
  }

  private separate(name: string): void {
    const isList = name === "ul" || name === "ol";
    if (PARAGRAPHS.test(name) || isList) this.breakLine(this.lists.length > 0 ? 1 : 2);
    else if (LINES.test(name)) this.breakLine(1);
  }

  /** A row of a table stays on one line. */
  private breakLine(count: number): void {
    if (this.isInCell) this.owed.space = true;
    else this.owed.lineBreaks = Math.max(this.owed.lineBreaks, count);
  }

  private itemMarker(): string {
    const number = this.lists.at(-1) ?? null;
    if (number !== null) this.lists[this.lists.length - 1] = number + 1;
    const indent = "  ".repeat(Math.min(Math.max(this.lists.length - 1, 0), 8));
    return indent + (number === null ? "- " : `${number}. `);
  }

  private openCell({ colspan }: Record<string, string>): void {
    if (this.owed.lineBreaks > 0 || this.parts.length === 0) this.write("|");
    this.owed.space = true;
    this.cellSpans.pop();
    this.cellSpans.push(Math.min(Math.max(Number(colspan) || 1, 1), 50));
  }

  private closeCell(): void {
    const span = this.cellSpans.at(-1);
    if (!span) return;
    this.parts.push(" |".repeat(span));
    this.cellSpans.fill(0, -1);
  }

  private closeLink(): void {
    if (!this.link) return;
    const { address, start } = this.link;
    const label = this.parts.slice(start).join("");
    if (/^https?:/i.test(address) && label && !label.includes(address))
      this.parts.push(` (${address})`);
    this.link = null;
  }
}
