"use client";

import { ChevronLeft } from "lucide-react";
import type { ReactNode } from "react";
import { runListAddress } from "@/components/addresses";
import { ValueList } from "@/components/tasks/value-list";
import { Link } from "@/components/ui/link";
import { LoadError } from "@/components/ui/load-error";
import { Page, PageHeader } from "@/components/ui/page-layout";
import { RelativeTime } from "@/components/ui/time";
import type { ExecutionDetail } from "@/lib/core/execution-views";
import { RunResult } from "./run-result";
import { useExecution } from "./use-execution";

/** A run as a member sees it: what they asked, and what came of it. */
export function OwnRun({ initial }: { initial: ExecutionDetail }): ReactNode {
  const { data: execution = initial, error, refetch } = useExecution(initial.id);
  return (
    <Page className="flex max-w-3xl flex-col gap-4 pt-5">
      <div>
        <Link
          href={runListAddress(execution.project_id)}
          className="mb-1 inline-flex h-6 items-center gap-1 rounded-xs text-ink-muted hover:text-ink"
        >
          <ChevronLeft aria-hidden className="size-3.5" />
          Your runs
        </Link>
        <PageHeader
          title={execution.workflow_name}
          description={<RelativeTime time={execution.started_at} />}
        />
        <ValueList label="Input" values={execution.input} />
      </div>
      {error && <LoadError title="The run is not up to date" error={error} onRetry={refetch} />}
      <RunResult execution={execution} canBuild={false} />
    </Page>
  );
}
