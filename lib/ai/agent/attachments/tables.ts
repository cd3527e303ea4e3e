import type { FileValue } from "@/lib/core/file";
import { cutText } from "@/lib/core/json";
import type { ToolSpec } from "@/lib/core/model";
import type { Column, Dataset } from "@/lib/files/reading/reading";
import { sqlName } from "@/lib/files/reading/tables/sql-text";
import type { NamedTable } from "@/lib/files/stored/query";
import { QUERY_PREFIX } from "./wording";

const LONGEST_NAME = 64 - QUERY_PREFIX.length;
const LONGEST_DESCRIPTION = 1024;
const LONGEST_ORIGIN = 150;
const MORE_COLUMNS = ", and more that the system prompt lists.";

/** One dataset of an attachment, under the name that SQL knows it by. */
export type Table = NamedTable & Pick<Dataset, "sheet" | "columns" | "rows" | "notes">;

/** Files come oldest first, so a later one never renames a table in mid-conversation. */
export function nameTables(files: { file: FileValue; datasets: Dataset[] }[]): Table[] {
  const taken = new Set(["blackboard"]);
  return files.flatMap(({ file, datasets }) =>
    datasets.map(({ sheet, columns, rows, notes }, dataset) => {
      const stem = plainName(file.name.replace(/\.\w+$/, "")) || "data";
      const whole =
        datasets.length > 1 ? `${stem}_${plainName(sheet ?? "") || `sheet${dataset + 1}`}` : stem;
      const base = whole.replace(/^\d/, "t_$&");
      let name = base.slice(0, LONGEST_NAME);
      for (let count = 2; taken.has(name); count++) {
        name = `${base.slice(0, LONGEST_NAME - `_${count}`.length)}_${count}`;
      }
      taken.add(name);
      return { name, file, dataset, sheet, columns, rows, notes };
    }),
  );
}

/** What both a tool's name and unquoted SQL allow. Nothing is left of a name in another script. */
function plainName(text: string): string {
  const bare = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ß", "ss");
  return (bare.match(/[a-z\d]+/g) ?? []).join("_");
}

export function describeColumns(columns: Column[]): string[] {
  return columns.map(({ name, type }) => `${sqlName(name)} ${type}`);
}

export function queryTool({ name, file, sheet, rows, columns }: Table): ToolSpec {
  const origin = cutText(
    sheet === null ? file.name : `${file.name}, sheet ${sheet}`,
    LONGEST_ORIGIN,
  );
  const lead = `Runs one read-only DuckDB SELECT on the table ${sqlName(name)} (${rows} rows), from ${origin}. Columns: `;
  const described = describeColumns(columns);
  let description = `${lead}${described.join(", ")}.`;
  if (description.length > LONGEST_DESCRIPTION) {
    let room = LONGEST_DESCRIPTION - lead.length - MORE_COLUMNS.length;
    const fitting = described.filter((column) => (room -= column.length + 2) >= 0);
    description = lead + fitting.join(", ") + MORE_COLUMNS;
  }
  const sql = { type: "string", description: "The query. It may join any of the attached tables." };
  return {
    name: QUERY_PREFIX + name,
    description,
    parameters: { type: "object", properties: { sql }, required: ["sql"] },
  };
}
