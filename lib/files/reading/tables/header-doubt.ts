// Over nothing but words, a header looks much like a row of data.
import type { Warning } from "@/lib/core/errors";
import { isFilled, lineOf, textOf, type Row } from "./cell";
import { isValue } from "./column-profile";
import { isUsualName } from "./header-words";

/** Whether one of its cells comes again below, or is an address or a code like all those below. */
export function isLikeRowsBelow(row: Row, below: Row[]): boolean {
  if (row.cells.some(isValue) || isEvidentHeader(row, below)) return false;
  const others = below.filter((other) => lineOf(other) !== lineOf(row));
  return row.cells.some((cell, column) => {
    const under = others.map(({ cells }) => textOf(cells[column])).filter(isFilled);
    const shape = shapeOf(textOf(cell));
    const isAlike =
      shape !== null && under.length > 0 && under.every((it) => shapeOf(it) === shape);
    return isAlike || under.includes(textOf(cell));
  });
}

export function headerWarnings(header: Row, below: Row[], unnamed: number): Warning[] {
  const doubt =
    unnamed > 1
      ? `leaves ${unnamed} columns unnamed. It may be a title.`
      : "nothing sets it apart from the rows below. If it is data, add a row of names above it.";
  if (unnamed < 2 && (below.length === 0 || isEvidentHeader(header, below))) return [];
  const message = `Row ${header.position} was read as the header, but ${doubt}`;
  return [{ code: "ambiguous_header", message }];
}

function isEvidentHeader({ cells }: Row, below: Row[]): boolean {
  return cells.some((cell, column) => {
    const name = textOf(cell).trim();
    const under = below.map((row) => textOf(row.cells[column]).trim()).filter(Boolean);
    if (name === "" || under.length === 0 || isValue(name)) return false;
    const isUnlike = (text: string): boolean =>
      (shapeOf(text) !== null && shapeOf(name) === null) ||
      (/^\p{Ll}/u.test(name) && /^\p{Lu}/u.test(text));
    return (isUsualName(name) && !/\d/.test(name)) || under.some(isValue) || under.every(isUnlike);
  });
}

/** Null for mere words. */
function shapeOf(text: string): string | null {
  if (/^\S+@\S+$|^https?:/.test(text)) return "address";
  return /\d/.test(text) ? text.replace(/\p{L}+/gu, "a").replace(/\d+/g, "0") : null;
}
