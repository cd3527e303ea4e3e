import type { Warning } from "@/lib/core/errors";
import { damagedFile } from "../../refusals";
import type { ZipEntry } from "../../zip";
import { listedRows, type Cell, type Row } from "../cell";
import { numberCell, type DateSystem, type Meaning } from "./number-formats";
import { readPart, unescaped, type Attributes } from "./parts";
import { applyMerges, columnOf, rangeOf, type Range } from "./ranges";

/** What the cells of every sheet refer to. */
export interface Shared {
  strings: string[];
  styles: Meaning[];
  system: DateSystem;
  /** Whether the workbook asks to have its formulas calculated when it is opened. */
  isUncalculated: boolean;
}

const SUMMARY =
  /^(?:SUM|AVERAGE|MEDIAN|MIN|MAX|COUNTA?|SUBTOTAL)\((?:\d+,)?(\$?[A-Z]+\$?\d+:\$?[A-Z]+\$?\d+)\)$/;
const SAVE = "so the cell holds the formula as text. Open the workbook in Excel and save it";
const FINDINGS = {
  hidden_rows: "Hidden or filtered out in the workbook, but read",
  formula_without_value: `A formula has no saved result, ${SAVE}`,
  formula_not_calculated: `Every formula was saved with the result 0, uncalculated, ${SAVE}`,
  merged_cells: "A number is merged over several rows, so a sum counts it in each of them",
};

export async function readSheet(
  part: ZipEntry,
  shared: Shared,
): Promise<{ rows: Row[]; warnings: Warning[] }> {
  const rows: Row[] = [];
  const merges: Range[] = [];
  const found = new Map<keyof typeof FINDINGS, Set<number>>();
  const note = (code: keyof typeof FINDINGS, position: number): void =>
    void found.set(code, (found.get(code) ?? new Set<number>()).add(position));
  let row: Row = { position: 0, cells: [] };
  let cell: Attributes = {};
  let column = -1;
  let value = "";
  let formula: string | null = null;
  /** Libraries that cannot calculate write 0 for every result. Null once a formula has another. */
  let zeros: { row: Row; column: number; text: string }[] | null = shared.isUncalculated
    ? []
    : null;

  function endCell(): void {
    const isUnsaved = value === "" && formula !== null && cell.t !== "str";
    if (value === "" && !isUnsaved) return;
    while (row.cells.length < column) row.cells.push("");
    row.cells[column] = isUnsaved ? `=${formula}` : cellOf(value, cell, shared);
    if (formula === null) return;
    if (isSummary(formula, row.position, column)) row.isSummary = true;
    if (isUnsaved) note("formula_without_value", row.position);
    else if (value === "0") zeros?.push({ row, column, text: `=${formula}` });
    else zeros = null;
  }

  await readPart(part, {
    open: (name, attributes) => {
      if (name === "c") {
        [cell, value, formula] = [attributes, "", null];
        column = attributes.r ? columnOf(attributes.r) : column + 1;
      } else if (name === "f") formula = "";
      else if (name === "row") {
        row = { position: Math.max(Number(attributes.r) || 0, row.position + 1), cells: [] };
        column = -1;
        if (/^(?:1|true)$/.test(attributes.hidden ?? "")) note("hidden_rows", row.position);
      } else if (name === "mergeCell") merges.push(rangeOf(attributes.ref));
    },
    text: (text, element) => {
      if (element === "v" || element === "t") value += text;
      else if (element === "f") formula += text;
    },
    close: (name) => {
      if (name === "c") endCell();
      else if (name === "row" && row.cells.length > 0) rows.push(row);
    },
  });
  for (const zero of zeros ?? []) {
    zero.row.cells[zero.column] = zero.text;
    note("formula_not_calculated", zero.row.position);
  }
  for (const position of applyMerges(rows, merges)) note("merged_cells", position);
  const warnings = [...found].map(([code, positions]) => {
    return { code, message: `${FINDINGS[code]}: ${listedRows([...positions])}.` };
  });
  return { rows, warnings };
}

/** Whether the formula sums up cells above it in its own column. */
function isSummary(formula: string, position: number, column: number): boolean {
  const reference = SUMMARY.exec(formula)?.[1];
  const range = reference ? rangeOf(reference) : null;
  return range?.left === column && range.right === column && range.bottom < position;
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
