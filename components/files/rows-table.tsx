import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { asText, cutText, type Json } from "@/lib/core/json";
import type { Column } from "@/lib/files/reading/reading";

const LONGEST_CELL = 500;
const NUMERIC_TYPE = /INT|DECIMAL|DOUBLE|FLOAT/;

interface RowsTableProps {
  /** Names, or columns with the type to show under each. */
  columns: readonly (string | Column)[];
  rows: readonly Json[][];
  /** Its accessible name. */
  label?: string;
}

/** Scrolls within its own frame, both ways. Values are shown as they are, never rounded. */
export function RowsTable({ columns, rows, label = "Rows" }: RowsTableProps): ReactNode {
  const heads = columns.map((column, index) => {
    const { name, type } = typeof column === "string" ? { name: column, type: null } : column;
    const isNumeric = type
      ? NUMERIC_TYPE.test(type)
      : rows.some((row) => typeof row[index] === "number");
    return { name, type, align: isNumeric ? "text-right" : "text-left" };
  });
  return (
    <div
      role="group"
      aria-label={label}
      tabIndex={0}
      className="max-h-72 max-w-full overflow-auto rounded-md border bg-surface"
    >
      <table className="w-full border-separate border-spacing-0 text-xs tabular-nums">
        <thead className="sticky top-0 bg-subtle">
          <tr>
            {heads.map(({ name, type, align }, index) => (
              <th
                key={index}
                scope="col"
                className={cn("border-b px-2.5 py-1.5 font-medium whitespace-nowrap", align)}
              >
                {name}
                {type && (
                  <span className="block font-normal text-ink-faint">{type.toLowerCase()}</span>
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="[&>tr+tr>td]:border-t">
          {rows.map((row, position) => (
            <tr key={position}>
              {heads.map(({ align }, index) => (
                <td key={index} className={cn("px-2.5 py-1.5 align-top", align)}>
                  <Value value={row[index] ?? null} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length === 0 && <p className="px-2.5 py-2 text-xs text-ink-faint">No rows</p>}
    </div>
  );
}

function Value({ value }: { value: Json }): ReactNode {
  if (value === null) return <span className="text-ink-faint italic">null</span>;
  const text = asText(value);
  return (
    <span className="inline-block w-max max-w-72 wrap-anywhere whitespace-pre-wrap">
      {cutText(text, LONGEST_CELL)}
      {text.length > LONGEST_CELL && "…"}
    </span>
  );
}
