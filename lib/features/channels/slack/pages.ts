// A post as one or more Slack messages.
import type { KnownBlock, PlainTextElement, RichTextBlock } from "@slack/web-api";
import { abridged, cutText } from "@/lib/core/json";
import { MEGABYTE } from "@/lib/core/limits";
import { offload } from "@/lib/platform/offload/offload";
import type { Post } from "../channel";
import { piecesOf, webAddress, type Piece } from "./pieces";

/** A plain block takes 3,000 characters, and a message's text 4,000. */
const PAGE_CHARACTERS = 2900;
/** Slack refuses blocks of about 13,000 characters in all. */
const PAGE_JSON = 10_000;
const LONGEST_TEXT = 3900;
const LONGEST_NOTE = 300;
const LONGEST_PARSED_HERE = 800;
const MOST_PAGES = 10;
const CUT: Piece = { kind: "rich_text_section", text: "\n… The rest is in Switchboard." };
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

export interface Page {
  id: string;
  /** For notifications and screen readers. */
  text: string;
  blocks: KnownBlock[];
  /** The same without formatting. */
  plainBlocks: KnownBlock[];
}

export function escaped(text: string): string {
  return text.replace(/[&<>]/g, (character) => ENTITIES[character] ?? character);
}

export function plain(text: string): PlainTextElement {
  return { type: "plain_text", text, emoji: false };
}

/** Deeply nested Markdown can take minutes to parse, or overflow the stack. It is then shown as it was written. */
async function format(body: string[], timeoutMs: number): Promise<Piece[]> {
  const text = body.join("");
  try {
    if (text.length <= LONGEST_PARSED_HERE) return piecesOf(body);
    return await offload("slackPieces", body, { timeoutMs, memoryBytes: 512 * MEGABYTE });
  } catch {
    return [{ kind: "rich_text_section", text }];
  }
}

export async function pagesOf(post: Post, timeoutMs = 10_000): Promise<Page[]> {
  const { id, body, notes = [], buttons = [] } = post;
  const below = notes.flatMap(({ text, url }, index): Piece[] => {
    const look = { kind: "rich_text_section", style: { italic: true } } as const;
    const note = { ...look, text: abridged(text, LONGEST_NOTE), url: webAddress(url) };
    return [{ kind: look.kind, text: index === 0 ? "\n\n" : "\n" }, note];
  });
  const elements = buttons.map(({ label, value, style }, index) => ({
    ...({ type: "button", action_id: `button-${index}` } as const),
    ...{ text: { ...plain(label), emoji: true }, value, style },
  }));
  const actions: KnownBlock[] = elements.length > 0 ? [{ type: "actions", elements }] : [];
  // Aligning a table can make a text many times as long.
  const whole = paginate(await format(body, timeoutMs));
  const shown = [...whole.slice(0, MOST_PAGES).flat(), ...(whole.length > MOST_PAGES ? [CUT] : [])];
  return paginate([...shown, ...below]).map((pieces, index, all) => {
    const block_id = `${id}-${index}`;
    const text = textOf(pieces).trim();
    const last = index === all.length - 1 ? actions : [];
    return {
      id: block_id,
      text: cutText(escaped(text), LONGEST_TEXT),
      blocks: [{ type: "rich_text", block_id, elements: richText(pieces) }, ...last],
      plainBlocks: [{ type: "section", block_id, text: plain(text) }, ...last],
    };
  });
}

function textOf(pieces: Piece[]): string {
  return pieces.map(({ text }) => text).join("");
}

function paginate(pieces: Piece[]): Piece[][] {
  const pages: Piece[][] = [];
  let [characters, json] = [Infinity, Infinity];
  for (const piece of pieces.flatMap(cutToFit)) {
    const size = JSON.stringify(piece).length + 50;
    if (characters + piece.text.length > PAGE_CHARACTERS || json + size > PAGE_JSON) {
      pages.push([]);
      [characters, json] = [0, 0];
    }
    pages.at(-1)?.push(piece);
    characters += piece.text.length;
    json += size;
  }
  return pages.filter((page) => textOf(page).trim());
}

/** Cuts after a line or a word where it can. An empty piece, which Slack refuses, is left out. */
function cutToFit(piece: Piece): Piece[] {
  const cuts: Piece[] = [];
  for (let rest = piece.text; rest;) {
    let text = cutText(rest, PAGE_CHARACTERS);
    const ends = text === rest ? [] : [text.lastIndexOf("\n"), text.lastIndexOf(" ")];
    const end = ends.find((at) => at > PAGE_CHARACTERS / 2);
    if (end) text = text.slice(0, end + 1);
    cuts.push({ ...piece, text });
    rest = rest.slice(text.length);
  }
  return cuts;
}

/** Neighbours of one kind make one part. Slack starts each part on a new line by itself. */
function richText(pieces: Piece[]): RichTextBlock["elements"] {
  const parts: Piece[][] = [];
  for (const piece of pieces) {
    const part = parts.at(-1);
    if (part?.[0]?.kind === piece.kind) part.push(piece);
    else if (piece.text.trim()) parts.push([piece]);
    else if (part) parts.push([]);
  }
  return parts.flatMap((part) => {
    while (part.at(-1)?.text.trim() === "") part.pop();
    const elements = part.map(({ text, style, url }) =>
      url
        ? ({ type: "link", url, text, style } as const)
        : ({ type: "text", text, style } as const),
    );
    return part[0] ? { type: part[0].kind, elements } : [];
  });
}
