import type { Limits } from "@/lib/core/limits";
import type { DocumentText } from "../reading";
import { textOf } from "../tables/cell";
import { workbookSheets } from "../tables/xlsx/workbook";
import { officeParts } from "../zip";
import { rowText } from "./table-text";

/** For a workbook inside a mail, which becomes no table of its own. */
export async function workbookText(bytes: Uint8Array, limits: Limits): Promise<DocumentText> {
  const sheets: string[] = [];
  const warnings: DocumentText["warnings"] = [];
  for await (const sheet of workbookSheets(await officeParts(bytes, limits))) {
    const lines = sheet.rows.map(({ cells }) => rowText(cells.map(textOf)));
    sheets.push(`## ${sheet.name}\n\n${lines.join("\n")}`);
    warnings.push(...sheet.warnings);
  }
  return { text: sheets.join("\n\n"), warnings };
}
