import { cutText } from "@/lib/core/json";
import type { PageContent } from "@/lib/files/reading/reading";
import { blocksOf, TABLE_RULE } from "./blocks";

export interface CutPassage {
  page: number | null;
  headings: string[];
  text: string;
  scanned: boolean;
}

/** In characters. Paragraphs are joined up to the first, and one is left whole up to the second. */
const USUAL_LENGTH = 1200;
export const LONGEST_PARAGRAPH = 4000;
const LONGEST_HEADER = 1000;
const MOST_HEADER_ROWS = 6;
const SENTENCE_END = /(?<=[.!?؟।] |[。！？])/;

/** Passages end at headings and with their page. They do not overlap, so in order they are the document. */
export function cutPassages(pages: PageContent[], hasPages: boolean): CutPassage[] {
  const passages: CutPassage[] = [];
  let trail: { level: number; text: string }[] = [];
  /** The last heading, while nothing stands under it. */
  let bare: CutPassage | null = null;
  /** Of the table that the page before ended with. */
  let carried: string[] = [];
  for (const [index, { text: content, isScan }] of pages.entries()) {
    const passage = (text: string): CutPassage => ({
      page: hasPages ? index + 1 : null,
      headings: trail.map((heading) => heading.text),
      text,
      scanned: isScan,
    });
    let open: CutPassage | null = null;
    for (const [place, block] of [...blocksOf(content)].entries()) {
      if (block.kind === "heading") {
        if (bare && block.level <= (trail.at(-1)?.level ?? 0)) passages.push(bare);
        trail = [...trail.filter(({ level }) => level < block.level), block];
        [open, bare, carried] = [null, passage(block.text), []];
        continue;
      }
      const table = block.kind === "table" && tableOf(block.lines, place === 0 ? carried : []);
      [bare, carried] = [null, table ? table.header : []];
      for (const text of table ? tablePieces(table) : prosePieces(block.lines)) {
        if (open && open.text.length + text.length <= USUAL_LENGTH) open.text += `\n\n${text}`;
        else passages.push((open = passage(text)));
      }
    }
  }
  return bare ? [...passages, bare] : passages;
}

interface Table {
  header: string[];
  rows: string[];
}

function cellsOf(row = ""): string[] {
  return row.split(/(?<!\\)\|/);
}

/** A sheet may have titles above its header, and a table may go on from the page before. */
function tableOf(lines: string[], carried: string[]): Table {
  const last = carried.at(-1);
  const continues = last && cellsOf(last).length === cellsOf(lines[0]).length;
  if (continues && !carried.includes(lines[0] ?? "")) return { header: carried, rows: lines };
  const start = lines.slice(0, MOST_HEADER_ROWS);
  const rule = start.findIndex((row) => TABLE_RULE.test(row));
  const count = (rule > 0 ? rule : namingRow(start)) + 1;
  const header = lines.slice(0, count);
  if (header.join("\n").length > LONGEST_HEADER || count === lines.length)
    return { header: [], rows: lines };
  return { header, rows: lines.slice(count) };
}

/** The first row with several cells or, under notes and group titles, a fuller one that has no number. */
function namingRow(rows: string[]): number {
  // The corner above a column of labels is often empty.
  const filled = rows.map((row) =>
    cellsOf(row)
      .slice(2)
      .filter((cell) => cell.trim()),
  );
  let found = Math.max(
    filled.findIndex((cells) => cells.length > 0),
    0,
  );
  for (let at = found + 1; at < rows.length; at++) {
    const cells = filled[at] ?? [];
    if (cells.length <= (filled[found]?.length ?? 0)) continue;
    if (cells.some((cell) => /\d/.test(cell) && !/\p{L}/u.test(cell))) break;
    found = at;
  }
  return found;
}

function tablePieces({ header, rows }: Table): string[] {
  return packed(rows.flatMap(splitLine), "\n").map((text) => [...header, text].join("\n"));
}

/** Lines that were wrapped, as in a PDF, are parted where a sentence ends if they can be. */
function prosePieces(lines: string[]): string[] {
  const sentences = lines.join("\n").split(/(?<=[.!?。！？])\n/);
  const parts = sentences.flatMap((text) =>
    text.length > USUAL_LENGTH ? text.split("\n").flatMap(splitLine) : text,
  );
  return packed(parts, "\n");
}

function splitLine(line: string): string[] {
  if (line.length <= LONGEST_PARAGRAPH) return [line];
  return packed(line.split(SENTENCE_END).flatMap(splitSentence), "");
}

function splitSentence(sentence: string): string[] {
  const parts: string[] = [];
  for (let at = 0; at < sentence.length;) {
    const part = cutText(sentence.slice(at, at + USUAL_LENGTH + 1), USUAL_LENGTH);
    const isLast = at + part.length === sentence.length;
    const length = (!isLast && part.lastIndexOf(" ") + 1) || part.length;
    parts.push(part.slice(0, length));
    at += length;
  }
  return parts;
}

function packed(parts: string[], joint: string): string[] {
  const pieces: string[] = [];
  for (const part of parts) {
    const last = pieces.at(-1);
    if (last !== undefined && last.length + part.length <= USUAL_LENGTH)
      pieces[pieces.length - 1] = last + joint + part;
    else pieces.push(part);
  }
  return pieces.filter((piece) => piece.trim() !== "");
}
