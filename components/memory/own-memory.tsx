"use client";

import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { LoadError } from "@/components/ui/load-error";
import { SkeletonRows } from "@/components/ui/skeleton";
import { addressQuery } from "./addresses";
import { useMemories } from "./queries";
import { Remembered } from "./remembered";

export interface OwnMemoryProps {
  projectId: string;
  workflowId: string;
}

const TITLE = "What it remembers about you";

export function OwnMemory(props: OwnMemoryProps): ReactNode {
  return (
    <section aria-label={TITLE}>
      <Disclosure label={TITLE}>
        <Memories {...props} />
      </Disclosure>
    </section>
  );
}

export function Memories({ projectId, workflowId }: OwnMemoryProps): ReactNode {
  const { data, error, refetch } = useMemories(projectId, {
    workflow_id: workflowId,
    mine: "true",
  });
  if (!data && error)
    return <LoadError title="The memory could not be loaded" error={error} onRetry={refetch} />;
  if (!data) return <SkeletonRows rows={2} className="card" />;
  if (data.length === 0) {
    return (
      <p className="card p-4 text-ink-muted">
        Nothing. Whatever this workflow learns about you from a run will be listed here, for you to
        read and delete.
      </p>
    );
  }
  return (
    <div className="divide-y card *:p-4">
      {data.map((summary) => (
        <Remembered key={addressQuery(summary)} projectId={projectId} summary={summary}>
          <p className="min-w-0 wrap-anywhere text-ink-muted">
            Kept by <code className="text-xs text-ink">{summary.node_id}</code>, for your runs
            alone.
          </p>
        </Remembered>
      ))}
    </div>
  );
}
