"use client";

import { Bug, Square } from "lucide-react";
import { type ReactNode, type RefObject, useEffect, useRef } from "react";
import { runAddress } from "@/components/addresses";
import { RunThumbs } from "@/components/feedback/run-thumbs";
import { RunTasks } from "@/components/tasks/inline-tasks";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { ButtonLink } from "@/components/ui/link";
import { OfflinePlannerNotice } from "@/components/ui/offline-planner-notice";
import { Spinner } from "@/components/ui/spinner";
import { StatusBadge } from "@/components/ui/status";
import { Duration } from "@/components/ui/time";
import { useAction } from "@/components/use-action";
import type { ExecutionDetail } from "@/lib/core/execution-views";
import { isFinal } from "@/lib/core/run";
import { stopRunAction } from "@/lib/server/actions/runs";
import { RunAnswer } from "./run-answer";
import { RunCalls } from "./run-calls";
import { RunFailure } from "./run-failure";

interface RunResultProps {
  execution: ExecutionDetail;
  canBuild: boolean;
}

export function RunResult({ execution, canBuild }: RunResultProps): ReactNode {
  const { id, project_id: projectId, status } = execution;
  const stopping = useAction(stopRunAction);
  const isRunning = !isFinal(status);
  const section = useReveal(isRunning);

  return (
    <section
      ref={section}
      aria-label="Result"
      tabIndex={-1}
      className="scroll-my-6 card outline-none"
    >
      <div className="flex min-h-12 flex-wrap items-center gap-x-3 gap-y-1 border-b px-4 py-2">
        <span role="status" className="flex">
          <StatusBadge status={status} />
        </span>
        <Duration
          from={execution.started_at}
          to={isRunning ? null : execution.finished_at}
          className="mr-auto text-xs text-ink-faint"
        />
        {isRunning && (
          <Button size="sm" loading={stopping.pending} onClick={() => stopping.run(id)}>
            <Square />
            Stop
          </Button>
        )}
        {canBuild && (
          <ButtonLink size="sm" href={runAddress(projectId, id)}>
            <Bug />
            Open in Debugger
          </ButtonLink>
        )}
      </div>
      <RunCalls execution={execution} linked={canBuild} />
      <div className="flex flex-col gap-3 p-4">
        <RunTasks run={execution} />
        {isRunning && status !== "waiting" && <Progress execution={execution} />}
        {isRunning && stopping.error && <Callout tone="danger">{stopping.error.message}</Callout>}
        {status === "succeeded" && (
          <RunAnswer
            output={execution.output}
            input={execution.input}
            citations={execution.citations}
            hasPlannerNotice={execution.offline_planner}
          />
        )}
        {status === "succeeded" && (
          <div className="-ml-1.5 flex flex-wrap items-center gap-0.5">
            <RunThumbs executionId={id} feedback={execution.feedback} />
          </div>
        )}
        {!isRunning && status !== "succeeded" && (
          <RunFailure execution={execution} canBuild={canBuild} />
        )}
        {execution.warnings.map(({ message }, index) => (
          <Callout key={index} tone="warning">
            {message}
          </Callout>
        ))}
        {execution.offline_planner && <OfflinePlannerNotice projectId={projectId} />}
      </div>
    </section>
  );
}

/** Brings the result into view as it starts and as it ends, unless the next input is being typed. */
function useReveal(isRunning: boolean): RefObject<HTMLElement | null> {
  const section = useRef<HTMLElement>(null);
  const typing = useRef(false);
  useEffect(() => {
    if (!typing.current) section.current?.scrollIntoView({ block: "nearest" });
    // The suggestion or the Stop button that had the focus is gone.
    if (document.activeElement === document.body) section.current?.focus({ preventScroll: true });
    const noteTyping = (): void => {
      typing.current = true;
    };
    document.addEventListener("input", noteTyping);
    return () => document.removeEventListener("input", noteTyping);
  }, [isRunning]);
  return section;
}

function Progress({ execution }: { execution: ExecutionDetail }): ReactNode {
  return (
    <p className="flex items-center gap-2 text-ink-muted">
      <Spinner className="size-3.5" />
      {describeProgress(execution)}
    </p>
  );
}

function describeProgress({ status, children }: ExecutionDetail): string {
  if (status === "queued") return "Waiting for its turn…";
  const open = children.filter((child) => !isFinal(child.status));
  if (open.length > 1) return `Waiting for ${open.length} workflows…`;
  return open[0] ? `Waiting for ${open[0].workflow_name}…` : "Working…";
}
