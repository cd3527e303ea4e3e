import { utils, write } from "@e965/xlsx";
import { StepError } from "@/lib/core/errors";
import type { Cell } from "./table";

// Excel's own limits.
const MOST_COLUMNS = 16_384;
const LONGEST_TEXT = 32_767;
const LARGEST_EXACT = 1e15;

const ROWS_MEASURED = 100;
const WIDEST = 60;

/** A job. Text is stored as text, which no spreadsheet reads as a formula. */
export function writeWorkbook(table: Cell[][]): Uint8Array {
  const sheet = utils.aoa_to_sheet(table.map(storedRow), { dense: true });
  const sample = table.slice(0, ROWS_MEASURED);
  sheet["!cols"] = table[0]?.map((_, column) => ({
    wch: Math.min(WIDEST, 2 + Math.max(...sample.map((row) => String(row[column] ?? "").length))),
  }));
  const options = { type: "buffer", bookSST: true, compression: true } as const;
  return write(utils.book_new(sheet, "Sheet1"), options) as Uint8Array;
}

function storedRow(row: Cell[], index: number): Cell[] {
  const refusal = (fault: string): StepError =>
    new StepError("limit_exceeded", `Row ${index + 1} has ${fault}, which a workbook cannot hold.`);
  if (row.length > MOST_COLUMNS) throw refusal(`more than ${MOST_COLUMNS} columns`);
  return row.map((cell) => {
    if (typeof cell === "number" && Math.abs(cell) >= LARGEST_EXACT) return String(cell);
    if (typeof cell !== "string") return cell;
    if (cell.length > LONGEST_TEXT) throw refusal(`a text of over ${LONGEST_TEXT} characters`);
    // In a workbook, `_x0041_` spells "A".
    return cell.replace(/_(?=x[\da-f]{4}_)/gi, "_x005F_");
  });
}
