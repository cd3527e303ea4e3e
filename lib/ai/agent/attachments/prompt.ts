import { fence } from "@/lib/core/fence";
import { cutText } from "@/lib/core/json";
import { fairShares } from "./shares";
import { describeColumns, type Table } from "./tables";
import type { ListedFile } from "./wording";

const TABLES_LENGTH = 40_000;

const FILE_RULES = `# Attachments

These files are attached. When a tool takes a file, pass its file_id exactly, and never retype its content. Where a file lists problems that bear on your answer, tell the user, and never guess at content that you were not given.`;

const TABLE_RULES = `The rows of these tables are not shown. Get every count, sum, average, grouping, ranking and lookup with a __query_ tool, and take figures from the returned rows alone: let SQL do all arithmetic. Any of these tools can read and join all the tables. Put column names in double quotes. If a query fails, mend it and try again.`;

export function attachmentsPrompt(
  files: ListedFile[],
  documents: { id: string; text: string }[],
  tables: Table[],
  /** The names of files that were attached, and that the model does not get. */
  missing: string[],
): string[] {
  const gone =
    missing.length > 0
      ? [
          "These attachments are no longer there. Say so if asked about one.",
          fence("missing attachments", missing.join("\n")),
        ]
      : [];
  if (files.length === 0) return gone;
  return [
    FILE_RULES,
    fence("attachments", files.map((file) => JSON.stringify(file)).join("\n")),
    ...gone,
    ...(tables.length > 0 ? [TABLE_RULES, fence("tables", listTables(tables))] : []),
    ...documents.map(({ id, text }) => fence(`document with file_id ${id}`, text)),
  ];
}

function listTables(tables: Table[]): string {
  const lines = tables.map(({ name, file, sheet, rows, columns, notes }) => {
    const origin = sheet === null ? file.name : `${file.name}, sheet ${sheet}`;
    const beside = notes.length > 0 ? `. Written beside the table: ${JSON.stringify(notes)}` : "";
    return `${name} (${origin}; ${rows} rows): ${describeColumns(columns).join(", ")}${beside}`;
  });
  const shares = fairShares(
    lines.map(({ length }) => length),
    TABLES_LENGTH,
  );
  return lines
    .map((line, index) => {
      const shown = cutText(line, shares[index] ?? 0);
      return shown === line ? line : `${shown} [cut: DESCRIBE lists its columns]`;
    })
    .join("\n");
}
