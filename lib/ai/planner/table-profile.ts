import type { ToolSpec } from "@/lib/core/model";
import { stem, wordsOf } from "./words";

export interface ColumnProfile {
  name: string;
  kind: "number" | "date" | "text" | "other";
  stems: string[];
}

/** What the planner knows of a table: all of it comes from its tool's description. */
export interface TableProfile {
  tool: string;
  name: string;
  columns: ColumnProfile[];
}

const TABLE = /the table "(\w+)"/;
const COLUMN = /"((?:[^"]|"")+)" ([A-Z]+)/g;
const COLUMNS_LEAD = '. Columns: "';

export function tableOf({ name: tool, description }: ToolSpec): TableProfile | null {
  const name = TABLE.exec(description)?.[1];
  const start = description.indexOf(COLUMNS_LEAD);
  if (!name || start < 0) return null;
  const columns = [...description.slice(start).matchAll(COLUMN)].map(
    ([, quoted = "", type = ""]) => ({
      name: quoted.replaceAll('""', '"'),
      kind: kindOf(type),
      // "Amount (EUR)" is asked for as "amount".
      stems: stemsOf(quoted.replace(/(?<=\S)\s*\([^()]*\)$/, "")),
    }),
  );
  return { tool, name, columns };
}

export function stemsOf(name: string): string[] {
  return name
    .split(/(\d+)/)
    .flatMap((part) => (/^\d+$/.test(part) ? part : wordsOf(part).map(stem)));
}

function kindOf(type: string): ColumnProfile["kind"] {
  if (/INT|DECIMAL|DOUBLE|FLOAT/.test(type)) return "number";
  if (/^(DATE|TIMESTAMP)/.test(type)) return "date";
  return type === "VARCHAR" ? "text" : "other";
}
