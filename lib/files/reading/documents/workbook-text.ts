import type { Limits } from "@/lib/core/limits";
import type { DocumentText } from "../reading";
import { textOf } from "../tables/cell";
import { workbookParts } from "../tables/workbook-parts";
import { workbookSheets } from "../tables/xlsx/workbook";
import { rowText } from "./table-text";

/** For a workbook in a mail or a collection, which becomes no table of its own. */
export async function workbookText(bytes: Uint8Array, limits: Limits): Promise<DocumentText> {
  const sheets: string[] = [];
  const warnings: DocumentText["warnings"] = [];
  for await (const sheet of workbookSheets(await workbookParts(bytes, limits))) {
    const lines = sheet.rows.map(({ cells }) => rowText(cells.map(textOf)));
    sheets.push(`## ${sheet.name}\n\n${lines.join("\n")}`);
    warnings.push(...sheet.warnings);
  }
  return { text: sheets.join("\n\n"), warnings };
}
