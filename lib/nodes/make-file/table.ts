import { StepError } from "@/lib/core/errors";
import { asText, isJsonObject, own, type Json } from "@/lib/core/json";
import { describe } from "@/lib/core/workflow/apply-rule";

export type Cell = string | number | boolean | null;

const MOST_CELLS = 1_000_000;

/** Objects go under a header of their keys. Lists are rows as they are, under `columns` if given. */
export function tableOf(rows: Json, columns: string[] | undefined): Cell[][] {
  if (!Array.isArray(rows))
    throw new StepError(
      "invalid_input",
      `The content must be a list of rows. It is ${describe(rows)}.`,
    );
  if (rows.every((row) => Array.isArray(row))) {
    refuseTooMany(rows.reduce((sum, row) => sum + row.length, 0));
    return [...(columns ? [columns] : []), ...rows.map((row) => row.map(cellOf))];
  }
  const records = rows.map((row, index) => {
    if (isJsonObject(row)) return row;
    const message = `The rows must all be objects, or all be lists. Row ${index + 1} is ${describe(row)}.`;
    throw new StepError("invalid_input", message);
  });
  const keys = new Set(records.flatMap((record) => Object.keys(record)));
  const header = columns ?? [...keys];
  refuseTooMany(header.length * records.length);
  return [
    header,
    ...records.map((record) => header.map((key) => cellOf(own(record, key) ?? null))),
  ];
}

function cellOf(value: Json): Cell {
  return typeof value === "object" && value !== null ? asText(value) : value;
}

function refuseTooMany(cells: number): void {
  if (cells <= MOST_CELLS) return;
  const message = `The table has ${cells} cells, and a file may have ${MOST_CELLS}.`;
  throw new StepError("limit_exceeded", message);
}

/** Excel takes a file for UTF-8 only by its byte order mark, which other programs trip over. So only a file that needs one has it. */
export function csvOf(table: Cell[][]): string {
  // A line with nothing on it would be read as no row.
  const text = table.map((row) => `${row.map(csvField).join(",") || '""'}\r\n`).join("");
  return /[^\0-\x7f]/.test(text) ? `\uFEFF${text}` : text;
}

function csvField(cell: Cell): string {
  const text = asText(cell);
  // Exact decimals arrive as text, and a sign alone does not make a formula.
  const isFormula = /^\s*[=+\-@]|^[\t\r]/.test(text) && !/^-\d+(\.\d+)?(e[+-]?\d+)?$/i.test(text);
  const safe = isFormula ? `'${text}` : text;
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}
