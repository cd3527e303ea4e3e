import type { Warning } from "@/lib/core/errors";
import { damagedFile } from "../../refusals";
import type { ZipEntry } from "../../zip";
import { listedRows, type Cell, type Row } from "../cell";
import { numberCell, type DateSystem, type Meaning } from "./number-formats";
import { readPart, unescaped, type Attributes } from "./parts";

/** What the cells of every sheet refer to. */
export interface Shared {
  strings: string[];
  styles: Meaning[];
  system: DateSystem;
  /** Whether the workbook asks to have its formulas calculated when it is opened. */
  isUncalculated: boolean;
}

const LAST_COLUMN = 16_383;
const FINDINGS = {
  hidden_rows: "Hidden or filtered out in the workbook, but read",
  formula_without_value:
    "A formula has no saved result, so its cell is empty. Open the workbook in Excel and save it",
  formula_not_calculated:
    "Every formula has the result 0, so they may never have been calculated. Open the workbook in Excel and save it",
  merged_cells: "Cells are merged downwards, and only the first of them holds the value",
};

export async function readSheet(
  part: ZipEntry,
  shared: Shared,
): Promise<{ rows: Row[]; warnings: Warning[] }> {
  const rows: Row[] = [];
  const found = new Map<keyof typeof FINDINGS, Set<number>>();
  const note = (code: keyof typeof FINDINGS, position: number): void =>
    void found.set(code, (found.get(code) ?? new Set<number>()).add(position));
  let row: Row = { position: 0, cells: [] };
  let cell: Attributes = {};
  let column = -1;
  let value = "";
  let hasFormula = false;
  let isCalculated = !shared.isUncalculated;

  function endCell(): void {
    if (value === "") {
      if (hasFormula && cell.t !== "str") note("formula_without_value", row.position);
      return;
    }
    // Libraries that cannot calculate write 0 for every result.
    if (hasFormula && value !== "0") isCalculated = true;
    if (hasFormula && !isCalculated) note("formula_not_calculated", row.position);
    while (row.cells.length < column) row.cells.push("");
    row.cells[column] = cellOf(value, cell, shared);
  }

  await readPart(part, {
    open: (name, attributes) => {
      if (name === "c") {
        [cell, value, hasFormula] = [attributes, "", false];
        column = attributes.r ? columnOf(attributes.r) : column + 1;
      } else if (name === "f") hasFormula = true;
      else if (name === "row") {
        row = { position: Math.max(Number(attributes.r) || 0, row.position + 1), cells: [] };
        column = -1;
        if (/^(?:1|true)$/.test(attributes.hidden ?? "")) note("hidden_rows", row.position);
      } else if (name === "mergeCell") {
        const [top, bottom] = attributes.ref?.match(/\d+/g) ?? [];
        if (bottom && top !== bottom) note("merged_cells", Number(top));
      }
    },
    text: (text, element) => {
      if (element === "v" || element === "t") value += text;
    },
    close: (name) => {
      if (name === "c") endCell();
      else if (name === "row" && row.cells.length > 0) rows.push(row);
    },
  });
  if (isCalculated) found.delete("formula_not_calculated");
  const warnings = [...found].map(([code, positions]) => {
    return { code, message: `${FINDINGS[code]}: ${listedRows([...positions])}.` };
  });
  return { rows, warnings };
}

function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) {
    column = column * 26 + (reference.charCodeAt(at) & 31);
  }
  if (column < 1 || column > LAST_COLUMN + 1) throw damagedFile();
  return column - 1;
}

function cellOf(value: string, { t: type = "n", s: style }: Attributes, shared: Shared): Cell {
  if (type === "n")
    return numberCell(value, shared.styles[Number(style ?? 0)] ?? "number", shared.system);
  if (type === "b") return /^(?:1|true)$/i.test(value) ? "TRUE" : "FALSE";
  if (type === "d") return value.replace(/(?:T00:00:00(?:\.0+)?)?Z?$/, "");
  if (type !== "s") return unescaped(value);
  const text = shared.strings[Number(value)];
  if (text === undefined) throw damagedFile();
  return text;
}
