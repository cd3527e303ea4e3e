// Markdown as pieces of Slack's rich text. Slack parses nothing inside them, so no text can become a mention.
import type { Nodes, Table } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { protectLiterals } from "@/lib/core/markdown-literals";

const LONGEST_ADDRESS = 2000;
const WIDEST_COLUMN = 40;

export interface Piece {
  text: string;
  kind: "rich_text_section" | "rich_text_quote" | "rich_text_preformatted";
  style?: { bold?: true; italic?: true; strike?: true; code?: true };
  url?: string;
}

interface Look extends Omit<Piece, "text"> {
  /** How many lists it stands in. */
  depth: number;
}

export function webAddress(url: string | null | undefined): string | undefined {
  const href = url && /^(https?|mailto):/i.test(url) && URL.canParse(url) && new URL(url).href;
  return href && href.length <= LONGEST_ADDRESS ? href : undefined;
}

/** `parts` are Markdown and literal text by turns. */
export function piecesOf(parts: string[]): Piece[] {
  const { source, restore } = protectLiterals(parts);
  const tree = fromMarkdown(source, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
  restore()(tree);
  return render(tree, { kind: "rich_text_section", depth: 0 });
}

function render(node: Nodes, look: Look): Piece[] {
  const { depth, ...plain } = look;
  const text = (value: string, more: Partial<Piece> = {}): Piece[] => [
    { ...plain, text: value, ...more },
  ];
  const inside = (change: Partial<Look> = {}, between = ""): Piece[] =>
    ("children" in node ? node.children : []).flatMap((child, index) => [
      ...(index > 0 && between ? text(between, { kind: change.kind ?? look.kind }) : []),
      ...render(child, { ...look, ...change }),
    ]);
  const styled = (style: Piece["style"]): Piece[] => inside({ style: { ...look.style, ...style } });

  switch (node.type) {
    case "root":
      return inside({}, "\n\n");
    case "blockquote":
      return inside({ kind: "rich_text_quote" }, "\n\n");
    case "list":
      return node.children.flatMap((item, index) => {
        const mark = node.ordered ? `${(node.start ?? 1) + index}.` : "•";
        const box = typeof item.checked === "boolean" ? (item.checked ? "☑ " : "☐ ") : "";
        const lead = `${index > 0 ? "\n" : ""}${"    ".repeat(Math.min(depth, 5))}${mark} ${box}`;
        return [...text(lead), ...render(item, { ...look, depth: depth + 1 })];
      });
    case "listItem":
      return inside({}, "\n");
    case "heading":
    case "strong":
      return styled({ bold: true });
    case "emphasis":
      return styled({ italic: true });
    case "delete":
      return styled({ strike: true });
    case "inlineCode":
      return text(node.value, { style: { code: true } });
    case "code":
      return [{ kind: "rich_text_preformatted", text: node.value }];
    case "table":
      return [{ kind: "rich_text_preformatted", text: aligned(node, look) }];
    case "link":
      return inside({ url: webAddress(node.url) });
    // Loading an image would send its address, and whatever a model put in it, to a stranger.
    case "image":
      return text(node.alt ? `Image: ${node.alt}` : "Image", { url: webAddress(node.url) });
    case "definition":
      return text(`[${node.label}]: ${node.url}`, { url: webAddress(node.url) });
    case "footnoteReference":
    case "footnoteDefinition":
      return [...text(`[^${node.label}] `), ...inside({}, "\n")];
    case "break":
      return text("\n");
    case "thematicBreak":
      return text("———");
    default:
      return "value" in node ? text(node.value) : inside();
  }
}

function aligned(table: Table, look: Look): string {
  const textOf = (cell: Nodes): string => render(cell, look).reduce((all, it) => all + it.text, "");
  const rows = table.children.map((row) => row.children.map(textOf));
  const widths: number[] = [];
  for (const [column, cell] of rows.flatMap((row) => [...row.entries()]))
    widths[column] = Math.max(widths[column] ?? 0, Math.min(cell.length, WIDEST_COLUMN));
  const line = (row: string[]): string =>
    row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ");
  return rows.map((row) => line(row).trimEnd()).join("\n");
}
