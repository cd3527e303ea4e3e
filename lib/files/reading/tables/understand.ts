// From the rows of a CSV or a sheet to a table. Every row ends up in the table or among its notes,
// unless it is blank.
import type { Warning } from "@/lib/core/errors";
import { MOST_NOTES, scan, type Body } from "./body";
import { isFilled, lineOf, listedRows, quoted, type Row } from "./cell";
import { columnTypes, serialWarnings, type ColumnType } from "./column-types";
import { columnNames, findTop, isUnitsRow } from "./header";

export interface Table {
  headerRow: number | null;
  columns: (ColumnType & { name: string; index: number })[];
  notes: string[];
  warnings: Warning[];
  isData: (row: Row) => boolean;
}

const HEAD_ROWS = 60;
const LONGEST_NOTE = 500;

/** Null when every row is blank. `rows` starts from the top at each call. */
export function understand(rows: () => Iterable<Row>, separator: string | null): Table | null {
  const head: Row[] = [];
  for (const row of rows()) if (row.cells.some(isFilled) && head.push(row) === HEAD_ROWS) break;
  const { titles, hasHeader } = findTop(head);
  const first = head[titles];
  if (!first) return null;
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
  const columnWarnings = columns.flatMap(({ name, index, warnings }) =>
    [...warnings, ...serialWarnings(name, body.profiles[index])].map(({ code, message }) => ({
      code,
      message: `Column ${quoted(name)} ${message}`,
    })),
  );
  return {
    headerRow: header?.position ?? null,
    columns,
    notes: notes.map((row) => lineOf(row).slice(0, LONGEST_NOTE)),
    warnings: [
      ...rowWarnings(body, hasHeader),
      ...headerWarnings(header, columns),
      ...columnWarnings,
    ],
    isData: (row) =>
      row.position >= start && !skipped.has(row.position) && row.cells.some(isFilled),
  };
}

/** Over nothing but words, a header with blank cells cannot be told from a title. */
function headerWarnings(header: Row | null, columns: Table["columns"]): Warning[] {
  const unnamed = columns.filter(({ index }) => !isFilled(header?.cells[index]));
  if (!header || unnamed.length < 2 || columns.some(({ type }) => type !== "VARCHAR")) return [];
  const message = `Row ${header.position} was read as the header, but leaves ${unnamed.length} columns unnamed. It may be a title.`;
  return [{ code: "ambiguous_header", message }];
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
