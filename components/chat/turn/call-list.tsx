import { ChevronRight } from "lucide-react";
import { Collapsible } from "radix-ui";
import { memo, type ReactNode, useState } from "react";
import { runAddress } from "@/components/addresses";
import { QueryView } from "@/components/debugger/agent/query-view";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { countOf } from "@/components/ui/format-number";
import { JsonView } from "@/components/ui/json-view";
import { Link } from "@/components/ui/link";
import { StatusIcon, statusLook } from "@/components/ui/status";
import { Duration } from "@/components/ui/time";
import type { QuerySpanData } from "@/lib/ai/agent/records";
import type { McpSpanData } from "@/lib/ai/mcp/records";
import type { CallSpanData } from "@/lib/core/call-span";
import { asText, cutText } from "@/lib/core/json";
import type { Call } from "./activity";

const FIRST_SHOWN = 8;
const LONGEST_SUMMARY = 200;
const ROW_STYLE = "flex h-9 w-full items-center gap-2 px-3 text-left";

interface CallListProps {
  calls: Call[];
  /** Null for somebody who may not open the Debugger. */
  projectId: string | null;
}

/** Delegations and queries. Whatever a call needs from the reader belongs in its row. */
export const CallList = memo(function CallList({ calls, projectId }: CallListProps): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (calls.length === 0) return null;
  const shown = showsAll ? calls : calls.slice(-FIRST_SHOWN);
  return (
    <div className="overflow-hidden card">
      {shown.length < calls.length && (
        <Button variant="ghost" size="sm" className="m-1" onClick={() => setShowsAll(true)}>
          Show {countOf(calls.length - shown.length, "earlier call")}
        </Button>
      )}
      <ul aria-label="Calls" className="divide-y not-first:border-t">
        {shown.map((call) =>
          call.kind === "query" ? (
            <Query key={call.id} call={call} />
          ) : (
            <Delegation key={call.id} call={call} projectId={projectId} />
          ),
        )}
      </ul>
    </div>
  );
});

function Delegation({ call, projectId }: { call: Call; projectId: string | null }): ReactNode {
  const { workflow_name, arguments: given, output = null, error } = call.data as CallSpanData;
  const summary = Object.entries(given)
    .map(([name, value]) => `${name}: ${cutText(asText(value), LONGEST_SUMMARY)}`)
    .join(", ");
  const name = call.kind === "mcp" ? (call.data as McpSpanData).tool : (workflow_name ?? call.name);
  // A member is told what was called, and no more.
  if (!projectId && !summary && !error && output === null) {
    return (
      <li className={ROW_STYLE}>
        <CallLine call={call} name={name} summary={null} />
      </li>
    );
  }
  return (
    <CallRow call={call} name={name} summary={summary}>
      <p className="text-xs text-ink-faint">Arguments</p>
      <JsonView value={given} />
      {error && <p className="wrap-anywhere text-danger">{error.message}</p>}
      {output !== null && (
        <>
          <p className="text-xs text-ink-faint">Result</p>
          <JsonView value={output} />
        </>
      )}
      {projectId && call.child_id && (
        <Link href={runAddress(projectId, call.child_id)} className="self-start link text-xs">
          Open this run
        </Link>
      )}
    </CallRow>
  );
}

function Query({ call }: { call: Call }): ReactNode {
  const { sql, result, error } = call.data as QuerySpanData;
  const name = result ? `Query, ${countOf(result.rows.length, "row")}` : "Query";
  return (
    <CallRow call={call} name={name} summary={<code>{cutText(sql, LONGEST_SUMMARY)}</code>}>
      <QueryView query={{ sql, result, error }} />
    </CallRow>
  );
}

interface CallLineProps {
  call: Call;
  name: string;
  summary: ReactNode;
}

function CallRow({ children, ...line }: CallLineProps & { children: ReactNode }): ReactNode {
  return (
    <Collapsible.Root asChild>
      <li>
        <Collapsible.Trigger className={cn(ROW_STYLE, "group -outline-offset-2 hover:bg-subtle")}>
          <CallLine {...line} />
          <ChevronRight
            aria-hidden
            className="size-3.5 text-ink-faint transition-transform group-aria-expanded:rotate-90"
          />
        </Collapsible.Trigger>
        <Collapsible.Content>
          <div className="flex flex-col gap-2 border-t p-3">{children}</div>
        </Collapsible.Content>
      </li>
    </Collapsible.Root>
  );
}

function CallLine({ call, name, summary }: CallLineProps): ReactNode {
  const isUsual = call.status === "succeeded" || call.status === "running";
  return (
    <>
      <StatusIcon status={call.status} className="size-3.5" />
      <span className="max-w-1/2 shrink-0 truncate font-medium">{name}</span>
      {!isUsual && (
        <span aria-hidden className="shrink-0 text-xs text-ink-muted">
          {statusLook(call.status).label}
        </span>
      )}
      <span className="min-w-0 flex-1 truncate text-xs text-ink-faint">{summary}</span>
      <Duration from={call.started_at} to={call.finished_at} className="text-xs text-ink-faint" />
    </>
  );
}
