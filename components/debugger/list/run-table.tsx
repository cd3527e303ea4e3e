import { CornerDownRight } from "lucide-react";
import { useLinkStatus } from "next/link";
import { memo, type ReactNode } from "react";
import { runAddress } from "@/components/addresses";
import { cn } from "@/components/ui/cn";
import { formatCost, formatNumber } from "@/components/ui/format-number";
import { Link } from "@/components/ui/link";
import { Spinner } from "@/components/ui/spinner";
import { StatusBadge } from "@/components/ui/status";
import { Cell, HeaderCell, Row, ROW_LINK_STYLE, Table } from "@/components/ui/table";
import { Duration, RelativeTime } from "@/components/ui/time";
import type { ExecutionListItem } from "@/lib/core/execution-views";
import { tokensOf, TRIGGER_LABELS, userLabel, versionLabel } from "../wording";

const FIGURE = "text-right whitespace-nowrap text-ink-muted tabular-nums";
const NOTHING = <span className="text-ink-faint">–</span>;

export function RunTable({ runs }: { runs: ExecutionListItem[] }): ReactNode {
  return (
    <Table aria-label="Runs" className="min-w-4xl table-fixed">
      <thead>
        <tr>
          <HeaderCell className="w-32">Status</HeaderCell>
          <HeaderCell>Workflow and input</HeaderCell>
          <HeaderCell className="w-26">Trigger</HeaderCell>
          <HeaderCell className="w-32">User</HeaderCell>
          <HeaderCell className="w-24 text-right">Tokens</HeaderCell>
          <HeaderCell className="w-24 text-right">Cost</HeaderCell>
          <HeaderCell className="w-26 text-right">Duration</HeaderCell>
          <HeaderCell className="w-30 text-right">Started</HeaderCell>
        </tr>
      </thead>
      <tbody>
        {runs.map((run) => (
          <RunRow key={run.id} run={run} />
        ))}
      </tbody>
    </Table>
  );
}

const RunRow = memo(function RunRow({ run }: { run: ExecutionListItem }): ReactNode {
  const { total } = run.usage;
  return (
    <Row>
      <Cell>
        <StatusBadge status={run.status} />
      </Cell>
      <Cell className="py-2">
        <RunTitle run={run} />
      </Cell>
      <Cell className="text-ink-muted">{TRIGGER_LABELS[run.trigger]}</Cell>
      <Cell className="truncate text-ink-muted">{userLabel(run) ?? NOTHING}</Cell>
      <Cell className={FIGURE}>{tokensOf(total) ? formatNumber(tokensOf(total)) : NOTHING}</Cell>
      <Cell className={FIGURE}>{total.cost === null ? NOTHING : formatCost(total.cost)}</Cell>
      <Cell className={FIGURE}>
        <Duration from={run.started_at} to={run.finished_at} />
      </Cell>
      <Cell className={FIGURE}>
        <RelativeTime time={run.started_at} />
      </Cell>
    </Row>
  );
});

function RunTitle({ run }: { run: ExecutionListItem }): ReactNode {
  return (
    <>
      <div className="flex items-center gap-1.5">
        {run.parent_id && (
          <CornerDownRight role="img" aria-label="Child run" className="size-3.5 text-ink-faint" />
        )}
        <Link
          href={runAddress(run.project_id, run.id)}
          data-run-link
          className={cn(
            ROW_LINK_STYLE,
            "scroll-my-16 truncate outline-none after:rounded-md after:-outline-offset-2 after:outline-accent-ink focus-visible:after:outline-2",
          )}
        >
          <Opening />
          {run.workflow_name}
        </Link>
        <span className="shrink-0 text-xs text-ink-faint">
          {versionLabel(run.version)}
          {run.offline_planner && " · offline planner"}
        </span>
      </div>
      <p className="truncate text-xs text-ink-muted">
        {run.input_preview === "{}" ? "No input" : run.input_preview}
      </p>
      {run.error && run.status !== "cancelled" && (
        <p className="truncate text-xs text-danger">{run.error.message}</p>
      )}
    </>
  );
}

/** A run's page has no loading screen, which would turn its 404 into a 200. This stands in. */
function Opening(): ReactNode {
  return useLinkStatus().pending && <Spinner className="mr-1.5 inline size-3.5" />;
}
