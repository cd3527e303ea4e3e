import { StepError } from "@/lib/core/errors";
import type { FileValue } from "@/lib/core/file";
import { asText, type Json, type JsonObject } from "@/lib/core/json";
import { measure, pastLimit } from "@/lib/core/limits";
import type { Dataset } from "@/lib/files/reading/reading";
import { datasetRows } from "@/lib/files/stored/query";
import { settings } from "@/lib/platform/settings/settings";

export type Content = {
  text: string;
  tables: { sheet: string | null; columns: string[]; rows: JsonObject[] }[];
};

/** Every row or none: a step after this one could not tell that some were missing. */
export async function contentOfTables(file: FileValue, datasets: Dataset[]): Promise<Content> {
  const { limits } = settings();
  const tables: Content["tables"] = [];
  const texts: string[] = [];
  let room = limits.payloadBytes;
  for (const [index, { sheet, notes }] of datasets.entries()) {
    const { columns, rows, truncated } = await datasetRows(file, index, room);
    room -= measure(rows, limits).bytes;
    if (truncated || room < 0) throw tooMuchContent();
    const named = (row: Json[]): JsonObject =>
      Object.fromEntries(columns.map((column, place) => [column, row[place] ?? null]));
    tables.push({ sheet, columns, rows: rows.map(named) });
    const heading = datasets.length > 1 && sheet !== null ? [`# ${sheet}`] : [];
    texts.push([...heading, ...notes, csvLine(columns), ...rows.map(csvLine)].join("\n"));
  }
  return { text: texts.join("\n\n"), tables };
}

export function tooMuchContent(): StepError {
  const excess = pastLimit(settings().limits, "payloadBytes");
  const message = `What it holds ${excess} Split the file, or attach it to an Agent, which can query a table of any length.`;
  return new StepError("limit_exceeded", message);
}

function csvLine(cells: Json[]): string {
  const quoted = (text: string): string =>
    /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  return cells.map(asText).map(quoted).join(",");
}
