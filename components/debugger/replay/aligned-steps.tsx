import { ChevronRight } from "lucide-react";
import { Collapsible } from "radix-ui";
import { type ReactNode, useMemo, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { formatNumber } from "@/components/ui/format-number";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { StatusIcon } from "@/components/ui/status";
import { Duration } from "@/components/ui/time";
import type { Tone } from "@/components/ui/tone";
import { Paged } from "../detail/paged";
import { Absent } from "../detail/pane";
import { TraceIcon } from "../trace/trace-icon";
import { align, type AlignedRow, type Part, type Side, type Verdict } from "./align";
import { OriginMark } from "./origin";
import { RowDetail } from "./row-detail";
import { SIDE_NAMES } from "./sides";

const VERDICTS: Record<Verdict, { label: string; tone: Tone }> = {
  same: { label: "Same", tone: "neutral" },
  changed: { label: "Changed", tone: "warning" },
  only_left: { label: "Only in the original", tone: "danger" },
  only_right: { label: "Only in the replay", tone: "success" },
  pending: { label: "Not yet known", tone: "info" },
  unknown: { label: "Cannot be compared", tone: "info" },
};

const COLUMNS =
  "grid grid-cols-2 items-center gap-x-4 gap-y-1 px-3 md:grid-cols-[minmax(0,1fr)_12rem_12rem_9rem]";
const INDENT = 20;

export function AlignedSteps({ left, right }: { left: Side; right: Side }): ReactNode {
  const [filter, setFilter] = useState<"all" | "differences">("all");
  const rows = useMemo(() => align(left, right), [left, right]);
  const differing = rows.filter(({ verdict }) => verdict !== "same" && verdict !== "pending");
  const isUndecided = rows.some(({ verdict }) => verdict === "pending");
  const noDifference = isUndecided ? "No step differs so far." : "No step differs.";
  const shown = filter === "all" ? rows : differing;
  return (
    <section aria-label="Steps" className="space-y-3">
      <div className="flex items-center justify-between gap-2">
        <h2 className="text-base font-semibold">Steps</h2>
        <SegmentedControl
          label="Steps shown"
          value={filter}
          onValueChange={setFilter}
          options={[
            { value: "all", label: `All ${formatNumber(rows.length)}` },
            {
              value: "differences",
              label: `Differences ${formatNumber(differing.length)}${isUndecided ? " so far" : ""}`,
            },
          ]}
        />
      </div>
      {shown.length === 0 ? (
        <Absent>{rows.length === 0 ? "No step has begun." : noDifference}</Absent>
      ) : (
        <div className="card py-3 [&_nav]:px-3 [&>div>ol>li]:my-0">
          <div aria-hidden className={`${COLUMNS} pb-2 text-xs text-ink-faint`}>
            <span className="max-md:hidden">Step or call</span>
            <span>{SIDE_NAMES.left}</span>
            <span>{SIDE_NAMES.right}</span>
          </div>
          <Paged key={filter} label="Steps" items={shown}>
            {(page) => page.map((row) => <Row key={row.key} row={row} />)}
          </Paged>
        </div>
      )}
    </section>
  );
}

function Row({ row }: { row: AlignedRow }): ReactNode {
  const { label, tone } = VERDICTS[row.verdict];
  return (
    <Collapsible.Root asChild>
      <li className="border-t last:-mb-3!">
        <Collapsible.Trigger
          className={`group ${COLUMNS} w-full py-2 text-left -outline-offset-2 hover:bg-subtle`}
        >
          <span
            className="flex min-w-0 items-center gap-1.5"
            style={{ paddingLeft: row.depth * INDENT }}
          >
            <ChevronRight
              aria-hidden
              className="size-3.5 text-ink-faint group-aria-expanded:rotate-90"
            />
            <TraceIcon node={row.node} size="sm" />
            <span className="truncate font-medium">{row.node.label}</span>
          </span>
          <Badge tone={tone} className="justify-self-end md:order-last">
            {label}
          </Badge>
          <Outcome side={SIDE_NAMES.left} part={row.left} />
          <Outcome side={SIDE_NAMES.right} part={row.right} />
        </Collapsible.Trigger>
        <Collapsible.Content>
          <div className="border-t border-dashed p-4">
            <RowDetail row={row} />
          </div>
        </Collapsible.Content>
      </li>
    </Collapsible.Root>
  );
}

function Outcome({ side, part }: { side: string; part?: Part }): ReactNode {
  const node = part?.node;
  const hasRun = node?.status !== "skipped" && node?.status !== "refused";
  return (
    <span className="relative flex min-w-0 items-center gap-1.5 text-xs text-ink-muted">
      <span className="sr-only">{side}:</span>
      {node ? (
        <>
          <StatusIcon status={node.status} className="size-3.5" />
          {hasRun ? (
            <Duration from={node.startedAt} to={node.finishedAt} />
          ) : (
            <span aria-hidden>{node.status}</span>
          )}
          <OriginMark node={node} />
        </>
      ) : (
        "—"
      )}
    </span>
  );
}
