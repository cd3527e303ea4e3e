import type { ReactNode } from "react";
import { RowsTable } from "@/components/files/rows-table";
import { Callout } from "@/components/ui/callout";
import { CopyButton } from "@/components/ui/copy-button";
import { countOf } from "@/components/ui/format-number";
import type { QuerySpanData } from "@/lib/ai/agent/records";

type Outcome = Pick<QuerySpanData, "result" | "error">;

/** A query and what came of it. It needs nothing of the Debugger around it. */
export function QueryView({ query }: { query: Outcome & { sql: string } }): ReactNode {
  return (
    <div className="min-w-0 space-y-2">
      {query.sql && <Sql text={query.sql} />}
      <QueryOutcome {...query} />
    </div>
  );
}

export function Sql({ text }: { text: string }): ReactNode {
  return (
    <div
      role="group"
      aria-label="SQL"
      className="flex items-start gap-1 rounded-md border bg-subtle p-1 pl-3"
    >
      <pre className="min-w-0 flex-1 py-1 font-mono text-xs/5 wrap-anywhere whitespace-pre-wrap">
        {text}
      </pre>
      <CopyButton text={text} label="Copy the SQL" />
    </div>
  );
}

export function QueryOutcome({ result, error }: Outcome): ReactNode {
  if (error) {
    return (
      <Callout tone="warning" title="The query failed, and the model was told why">
        <p className="font-mono text-xs/5 wrap-anywhere whitespace-pre-wrap">{error.message}</p>
      </Callout>
    );
  }
  if (!result) return null;
  const { columns, rows, truncated } = result;
  return (
    <div className="space-y-1">
      <RowsTable columns={columns} rows={rows} label="Result of the query" />
      <p className="text-xs text-ink-faint">
        {countOf(rows.length, "row")}
        {truncated && ". There are more, which the model did not get."}
      </p>
    </div>
  );
}
