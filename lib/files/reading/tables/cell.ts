/** A workbook knows which cells are numbers, so theirs are not open to interpretation. */
export type Cell = string | { number: string };

export interface Row {
  /** From 1, as a spreadsheet would number it. */
  position: number;
  cells: Cell[];
  /** For each cell that is merged across, how many columns it covers. */
  spans?: (number | undefined)[];
  /** Whether a workbook says that it sums up the rows above. */
  isSummary?: boolean;
}

export function textOf(cell: Cell | undefined): string {
  return typeof cell === "object" ? cell.number : (cell ?? "");
}

export function isFilled(cell: Cell | undefined): boolean {
  return textOf(cell).trim() !== "";
}

/** A row as one line of prose. */
export function lineOf({ cells }: Row): string {
  return cells
    .filter(isFilled)
    .map((cell) => textOf(cell).trim())
    .join(" ");
}

/** Somebody's text, short enough for a message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

export function listedRows(positions: number[]): string {
  const more = positions.length > 8 ? ` and ${positions.length - 8} more` : "";
  return `${positions.length > 1 ? "rows" : "row"} ${positions.slice(0, 8).join(", ")}${more}`;
}
