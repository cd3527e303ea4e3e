// From the rows of a CSV or a sheet to a table. Every row ends up in the table or among its notes,
// unless it is blank.
import type { Warning } from "@/lib/core/errors";
import { MOST_NOTES, scan, type Body } from "./body";
import { isFilled, lineOf, listedRows, quoted, type Row } from "./cell";
import { columnTypes, serialWarnings, type ColumnType } from "./column-types";
import { columnNames, findTop, isUnitsRow } from "./header";
import { headerWarnings } from "./header-doubt";
import { headerTiers, joinTiers } from "./header-tiers";
import { firstFilled, type Rows } from "./regions";

export interface Region {
  rows: Rows;
  /** Where a workbook says that these rows are exactly a table. `notes` are the cells around it. */
  declared?: { hasHeader: boolean; notes: Row[] };
}

export interface Table {
  headerRow: number | null;
  columns: (ColumnType & { name: string; index: number })[];
  notes: string[];
  warnings: Warning[];
  isData: (row: Row) => boolean;
}

const LONGEST_NOTE = 500;

/** Null when every row is blank. */
export function understand({ rows, declared }: Region, separator: string | null): Table | null {
  const head = firstFilled(rows());
  const { titles, hasHeader } = declared ? { ...declared, titles: 0 } : findTop(head);
  const top = !hasHeader ? [] : declared ? head.slice(0, 1) : headerTiers(head, titles);
  const header = joinTiers(top);
  const first = header ?? head[titles];
  if (!first) return null;
  const below = head.filter(({ position }) => position > first.position);
  const units = header && !declared && isUnitsRow(below[0], below[1]) ? below[0] : null;
  const start = (units ?? first).position + Number(hasHeader);
  const body = scan(rows(), { start, first, tiers: top, isDeclared: declared !== undefined });
  const above = head.filter(({ position }) => position < (top[0] ?? first).position);
  body.aside.title = above.concat(units ?? []);
  // A sheet leaves out the empty cells that end a row.
  if (separator === null) body.odd.short = [];

  const names = columnNames(header?.cells ?? [], body.profiles.length);
  const columns = columnTypes(body.profiles, names, separator)
    .map((type, index) => ({ ...type, index, name: names[index] ?? "" }))
    .filter(({ index }) => body.profiles[index]?.filled || isFilled(header?.cells[index]));
  const skipped = new Set(Object.values(body.aside).flatMap((it) => it.map((row) => row.position)));
  body.aside.note.push(...(declared?.notes ?? []));
  const aside = Object.values(body.aside).flat();
  const notes = aside.sort((a, b) => a.position - b.position).slice(0, MOST_NOTES);
  const unnamed = columns.filter(({ index }) => !isFilled(header?.cells[index])).length;
  const isInDoubt =
    header && !declared && top.length === 1 && columns.every(({ type }) => type === "VARCHAR");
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
      ...(isInDoubt ? headerWarnings(header, below, unnamed) : []),
      ...joinWarnings(top),
      ...columnWarnings,
    ],
    isData: (row) =>
      row.position >= start && !skipped.has(row.position) && row.cells.some(isFilled),
  };
}

/** Only a merged cell proves that a header has several rows. */
function joinWarnings(tiers: Row[]): Warning[] {
  if (tiers.length < 2 || tiers.some(({ spans }) => spans)) return [];
  const message = `Joined into one header: ${listedRows(tiers.map(({ position }) => position))}.`;
  return [{ code: "joined_header", message }];
}

function rowWarnings({ aside, odd }: Body, hasHeader: boolean): Warning[] {
  const at = (rows: Row[]): number[] => rows.map((row) => row.position);
  const findings: [string, number[], string][] = [
    ["note_rows", at([...aside.title, ...aside.note]), "Set aside as titles or notes"],
    ["total_row", at(aside.total), "Set aside as a total or an average of the rows above"],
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
