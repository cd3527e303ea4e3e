import { CornerDownRight } from "lucide-react";
import { useLinkStatus } from "next/link";
import { memo, type ReactNode } from "react";
import { runAddress } from "@/components/addresses";
import { RATING_LOOKS } from "@/components/feedback/thumbs";
import { cn } from "@/components/ui/cn";
import { formatNumber } from "@/components/ui/format-number";
import { Link } from "@/components/ui/link";
import { Spinner } from "@/components/ui/spinner";
import { shownStatus, StatusBadge } from "@/components/ui/status";
import { Cell, HeaderCell, Row, ROW_LINK_STYLE, Table } from "@/components/ui/table";
import { Duration, RelativeTime } from "@/components/ui/time";
import { TONE_TEXT } from "@/components/ui/tone";
import type { ExecutionListItem, Feedback } from "@/lib/core/execution-views";
import { costLabel, tokensOf, TRIGGER_LABELS, userLabel, versionLabel } from "../wording";

const FIGURE = "text-right whitespace-nowrap text-ink-muted tabular-nums";
const NOTHING = <span className="text-ink-faint">–</span>;
const NOT_ON_PHONES = "max-sm:hidden";

interface RunTableProps {
  runs: ExecutionListItem[];
  /** Leaves out what only those who build need. A narrow window does so too. */
  isBrief: boolean;
}

export function RunTable({ runs, isBrief }: RunTableProps): ReactNode {
  const detail = isBrief ? "hidden" : "max-lg:hidden";
  return (
    <Table aria-label="Runs" className="table-fixed">
      <thead>
        <tr>
          <HeaderCell className="w-32">Status</HeaderCell>
          <HeaderCell>Workflow and input</HeaderCell>
          <HeaderCell className={cn("w-26", detail)}>Trigger</HeaderCell>
          <HeaderCell className={cn("w-32", detail)}>User</HeaderCell>
          <HeaderCell className={cn("w-24 text-right", detail)}>Tokens</HeaderCell>
          <HeaderCell className={cn("w-24 text-right", detail)}>Cost</HeaderCell>
          <HeaderCell className={cn("w-26 text-right", NOT_ON_PHONES)}>Duration</HeaderCell>
          <HeaderCell className={cn("w-30 text-right", NOT_ON_PHONES)}>Started</HeaderCell>
        </tr>
      </thead>
      <tbody>
        {runs.map((run) => (
          <RunRow key={run.id} run={run} detail={detail} />
        ))}
      </tbody>
    </Table>
  );
}

interface RunRowProps {
  run: ExecutionListItem;
  /** The class of the cells that may be left out. */
  detail: string;
}

const RunRow = memo(function RunRow({ run, detail }: RunRowProps): ReactNode {
  const { total } = run.usage;
  const tokens = tokensOf(total);
  return (
    <Row>
      <Cell>
        <StatusBadge status={shownStatus(run)} />
        <RelativeTime
          time={run.started_at}
          className="mt-1 block text-xs text-ink-muted sm:hidden"
        />
      </Cell>
      <Cell className="py-2">
        <RunTitle run={run} />
      </Cell>
      <Cell className={cn("text-ink-muted", detail)}>{TRIGGER_LABELS[run.trigger]}</Cell>
      <Cell className={cn("truncate text-ink-muted", detail)}>{userLabel(run) ?? NOTHING}</Cell>
      <Cell className={cn(FIGURE, detail)}>{tokens ? formatNumber(tokens) : NOTHING}</Cell>
      <Cell className={cn(FIGURE, detail)}>{tokens ? costLabel(total, "≥ ") : NOTHING}</Cell>
      <Cell className={cn(FIGURE, NOT_ON_PHONES)}>
        <Duration from={run.started_at} to={run.finished_at} />
      </Cell>
      <Cell className={cn(FIGURE, NOT_ON_PHONES)}>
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
      {run.feedback && <Rating {...run.feedback} />}
      {run.error && run.status !== "cancelled" && (
        <p className="truncate text-xs text-danger">{run.error.message}</p>
      )}
    </>
  );
}

function Rating({ rating, comment }: Feedback): ReactNode {
  const { label, icon: Icon, tone } = RATING_LOOKS[rating];
  return (
    <p className={cn("truncate text-xs", TONE_TEXT[tone])}>
      <Icon aria-hidden className="mr-1 inline size-3" />
      {comment ? `${label}: ${comment}` : label}
    </p>
  );
}

/** A run's page has no loading screen, which would turn its 404 into a 200. This stands in. */
function Opening(): ReactNode {
  return useLinkStatus().pending && <Spinner className="mr-1.5 inline size-3.5" />;
}
