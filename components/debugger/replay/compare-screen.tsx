"use client";

import { ArrowUpRight, ChevronLeft } from "lucide-react";
import type { ReactNode } from "react";
import { runAddress } from "@/components/addresses";
import { isOpen } from "@/components/tasks/queries";
import { TaskCard } from "@/components/tasks/task-card";
import { useRunTasks } from "@/components/tasks/use-run-tasks";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { formatNumber } from "@/components/ui/format-number";
import { ButtonLink, Link } from "@/components/ui/link";
import { Page, PageHeader } from "@/components/ui/page-layout";
import { StatusBadge } from "@/components/ui/status";
import { Duration, RelativeTime } from "@/components/ui/time";
import { isFinal } from "@/lib/core/run";
import { ErrorNotice, Warnings } from "../detail/notices";
import { OutputSection } from "../detail/value-section";
import { WithValues } from "../detail/with-values";
import { Fact, Facts } from "../facts";
import type { LoadedRun, TracedRun } from "../loaded-run";
import { CancelRun } from "../run/cancel-run";
import { StaleNotice } from "../run/stale-notice";
import { costLabel, tokensOf, versionLabel } from "../wording";
import { AlignedSteps } from "./aligned-steps";
import { SIDE_NAMES, Sides } from "./sides";
import { useSide } from "./use-side";
import { ValueDifference } from "./value-difference";

const WARNINGS_SHOWN = 2;

interface CompareScreenProps {
  original: LoadedRun;
  replay: LoadedRun;
  /** The replay makes its calls for real. */
  isLive: boolean;
}

export function CompareScreen({ original, replay, isLive }: CompareScreenProps): ReactNode {
  const left = useSide(original);
  const right = useSide(replay);
  const error = left.error ?? right.error;
  const { run } = right.side;
  return (
    <Page className="max-w-6xl space-y-6 pt-5">
      <div>
        <Link
          href={runAddress(run.project_id, run.id)}
          className="mb-1 inline-flex h-6 items-center gap-1 rounded-xs text-ink-muted hover:text-ink"
        >
          <ChevronLeft aria-hidden className="size-3.5" />
          Trace of the replay
        </Link>
        <PageHeader
          title={`${run.workflow_name}, side by side`}
          actions={!isFinal(run.status) && <CancelRun runId={run.id} />}
        />
        <div className="grid grid-cols-1 gap-x-6 gap-y-3 md:grid-cols-2">
          <RunCard name={SIDE_NAMES.left} run={left.side.run} />
          <RunCard name={SIDE_NAMES.right} run={run} isLive={isLive} />
        </div>
      </div>
      {error && <StaleNotice error={error} />}
      {!isFinal(run.status) && <OpenTasks run={run} />}
      <Outputs left={left.side.run} right={run} />
      <AlignedSteps left={left.side} right={right.side} />
    </Page>
  );
}

interface RunCardProps {
  name: string;
  run: TracedRun;
  isLive?: boolean;
}

function RunCard({ name, run, isLive }: RunCardProps): ReactNode {
  const { total } = run.usage;
  return (
    <section aria-label={name} className="min-w-0 space-y-2 card px-4 py-3">
      <div className="flex flex-wrap items-center gap-1.5">
        <h2 className="mr-1 text-base font-semibold">{name}</h2>
        <Badge>{versionLabel(run.version)}</Badge>
        {isLive && <Badge tone="warning">live</Badge>}
        <span role="status" className="flex">
          <StatusBadge status={run.status} />
        </span>
        <ButtonLink
          size="sm"
          variant="ghost"
          className="-mr-2 ml-auto"
          href={runAddress(run.project_id, run.id)}
        >
          Open run
          <ArrowUpRight aria-hidden />
        </ButtonLink>
      </div>
      <Facts>
        <Fact label="Started">
          <RelativeTime time={run.started_at} />
        </Fact>
        <Fact label="Duration">
          <Duration from={run.started_at} to={run.finished_at} />
        </Fact>
        <Fact label="Tokens">{formatNumber(tokensOf(total))}</Fact>
        {tokensOf(total) > 0 && <Fact label="Cost">{costLabel(total)}</Fact>}
      </Facts>
      <ErrorNotice error={run.error} status={run.status} />
      <Warnings warnings={run.warnings} most={WARNINGS_SHOWN} />
    </section>
  );
}

function OpenTasks({ run }: { run: TracedRun }): ReactNode {
  const open = useRunTasks(run).data?.filter(isOpen) ?? [];
  if (open.length === 0 && run.status !== "waiting") return null;
  return (
    <section aria-label="Waiting" className="space-y-3">
      <Callout
        tone="warning"
        title={`The replay is waiting${open.length > 0 ? " for a person" : ""}`}
      >
        Tasks and approvals are asked again. Only their assignees and the admins can answer them.
      </Callout>
      {open.map((task) => (
        <TaskCard key={task.id} task={task} />
      ))}
    </section>
  );
}

function Outputs({ left, right }: { left: TracedRun; right: TracedRun }): ReactNode {
  return (
    <section aria-label="Outputs" className="space-y-3">
      <h2 className="text-base font-semibold">Outputs</h2>
      <WithValues run={left}>
        {(before) => (
          <WithValues run={right}>
            {(after) => (
              <div className="space-y-4 card p-4">
                {before.status === "succeeded" && after.status === "succeeded" && (
                  <ValueDifference
                    noun="output"
                    same="The output is the same."
                    left={before.output}
                    right={after.output}
                  />
                )}
                <Sides
                  left={<OutputSection title="Whole output" of={before} />}
                  right={<OutputSection title="Whole output" of={after} />}
                />
              </div>
            )}
          </WithValues>
        )}
      </WithValues>
    </section>
  );
}
