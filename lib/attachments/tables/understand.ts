// From the rows of a CSV or a sheet to a table. Every row ends up in the table or among its notes,
// unless it is blank.
import { StepError, type Warning } from "@/lib/contract/errors";
import { isFilled, lineOf, listedRows, quoted, textOf, type Row } from "./cell";
import { ColumnProfile } from "./column-profile";
import { columnTypes, type ColumnType } from "./column-types";
import { addsUp, firstNote, isCalledTotal, isSparse } from "./footer";
import { columnNames, filledCount, findTop, isUnitsRow } from "./header";

export interface Table {
  headerRow: number | null;
  columns: (ColumnType & { name: string; index: number })[];
  notes: string[];
  warnings: Warning[];
  isData: (row: Row) => boolean;
}

interface Body {
  profiles: ColumnProfile[];
  /** Rows that are not data, by the reason. */
  aside: Record<"title" | "note" | "total" | "repeat", Row[]>;
  /** The positions of rows that are data, but odd. */
  odd: Record<"short" | "long" | "total", number[]>;
}

const HEAD_ROWS = 60;
const MOST_NOTES = 50;
const LONGEST_NOTE = 500;
const MOST_COLUMNS = 2000;

/** Null when every row is blank. `rows` starts from the top at each call. */
export function understand(rows: () => Iterable<Row>, separator: string | null): Table | null {
  const head: Row[] = [];
  for (const row of rows()) if (row.cells.some(isFilled) && head.push(row) === HEAD_ROWS) break;
  const { titles, hasHeader } = findTop(head);
  const first = head[titles];
  if (!first) return null;
  checkWidth(first);
  const header = hasHeader ? first : null;
  const units = header && isUnitsRow(head[titles + 1], head[titles + 2]) ? head[titles + 1] : null;
  const start = (units ?? first).position + Number(hasHeader);
  const body = scan(rows(), start, first, header);
  body.aside.title = head.slice(0, titles).concat(units ?? []);
  // A sheet leaves out the empty cells that end a row.
  if (separator === null) body.odd.short = [];

  const names = columnNames(header?.cells ?? [], body.profiles.length);
  const columns = columnTypes(body.profiles, separator)
    .map((type, index) => ({ ...type, index, name: names[index] ?? "" }))
    .filter(({ index }) => body.profiles[index]?.filled || isFilled(header?.cells[index]));
  const aside = Object.values(body.aside).flat();
  const skipped = new Set(aside.map((row) => row.position));
  const notes = aside.sort((a, b) => a.position - b.position).slice(0, MOST_NOTES);
  const columnWarnings = columns.flatMap(({ name, warnings }) =>
    warnings.map(({ code, message }) => ({ code, message: `Column ${quoted(name)} ${message}` })),
  );
  return {
    headerRow: header?.position ?? null,
    columns,
    notes: notes.map((row) => lineOf(row).slice(0, LONGEST_NOTE)),
    warnings: [...rowWarnings(body, hasHeader), ...columnWarnings],
    isData: (row) =>
      row.position >= start && !skipped.has(row.position) && row.cells.some(isFilled),
  };
}

function checkWidth({ position, cells }: Row): void {
  if (cells.length <= MOST_COLUMNS) return;
  const message = `Row ${position} has more than ${MOST_COLUMNS} columns. Attach only those you need.`;
  throw new StepError("file_too_large", message);
}

function scan(rows: Iterable<Row>, start: number, first: Row, header: Row | null): Body {
  const profiles = first.cells.map(() => new ColumnProfile());
  const aside: Body["aside"] = { title: [], note: [], total: [], repeat: [] };
  const odd: Body["odd"] = { short: [], long: [], total: [] };
  const width = first.cells.findLastIndex(isFilled) + 1;
  const named = filledCount(first);
  let last = first.position;
  // Sparse rows are held back until it is known whether more data follows.
  let held: Row[] = [];

  function keep(row: Row): void {
    const { position, cells } = row;
    checkWidth(row);
    while (profiles.length < cells.length) profiles.push(new ColumnProfile());
    cells.forEach((cell, column) => profiles[column]?.add(cell));
    if (cells.length < width) odd.short.push(position);
    if (cells.findLastIndex(isFilled) >= first.cells.length) odd.long.push(position);
    last = position;
  }

  for (const row of rows) {
    if (row.position < start || !row.cells.some(isFilled)) continue;
    if (isSparse(row, named)) held.push(row);
    else if (header && named > 1 && repeats(row, header)) aside.repeat.push(row);
    else if (isCalledTotal(row) && addsUp(row, profiles)) aside.total.push(row);
    else {
      for (const sparse of held) keep(sparse);
      if (held.length > 0) held = [];
      if (isCalledTotal(row)) odd.total.push(row.position);
      keep(row);
    }
  }
  const hasData = last > first.position || !header;
  const end = held.length > MOST_NOTES || !hasData ? held.length : firstNote(held, last, profiles);
  held.slice(0, end).forEach(keep);
  aside.note = held.slice(end);
  return { profiles, aside, odd };
}

function repeats(row: Row, header: Row): boolean {
  const isSame = header.cells.every((cell, column) => textOf(cell) === textOf(row.cells[column]));
  return isSame && filledCount(row) === filledCount(header);
}

function rowWarnings({ aside, odd }: Body, hasHeader: boolean): Warning[] {
  const at = (rows: Row[]): number[] => rows.map((row) => row.position);
  const findings: [string, number[], string][] = [
    ["note_rows", at([...aside.title, ...aside.note]), "Set aside as titles or notes"],
    ["total_row", at(aside.total), "Set aside as the total of the rows above"],
    ["repeated_header", at(aside.repeat), "Set aside as a repeat of the header"],
    ["total_row", odd.total, "Kept, but may be a total that a sum would count twice"],
    ["ragged_rows", odd.short, "Fewer cells than the header, so the last columns are empty"],
    ["ragged_rows", odd.long, "More cells than the header, so values may be in the wrong column"],
  ];
  const warnings = findings
    .filter(([, positions]) => positions.length > 0)
    .map(([code, positions, finding]) => ({
      code,
      message: `${finding}: ${listedRows(positions)}.`,
    }));
  const message = "No header was found, so the columns are named by number.";
  return hasHeader ? warnings : [{ code: "no_header", message }, ...warnings];
}
