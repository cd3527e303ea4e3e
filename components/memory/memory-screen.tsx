"use client";

import { Brain } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { formatNumber } from "@/components/ui/format-number";
import { LoadError } from "@/components/ui/load-error";
import { Page, PageHeader } from "@/components/ui/page-layout";
import { SkeletonRows } from "@/components/ui/skeleton";
import { MAX_LISTED } from "@/lib/ai/memory/records";
import type { MemorySummary } from "@/lib/ai/memory/views";
import { addressQuery, readAddress } from "./addresses";
import { MemoryList, userName, workflowName } from "./memory-list";
import { useMemories } from "./queries";
import { Remembered } from "./remembered";

interface MemoryScreenProps {
  projectId: string;
  /** Admins see everybody's memory, and others their own. */
  isAdmin: boolean;
}

export function MemoryScreen(props: MemoryScreenProps): ReactNode {
  const { data, error, refetch } = useMemories(props.projectId);
  const whom = props.isAdmin ? "each user" : "you";
  return (
    <Page>
      <PageHeader
        title="Memory"
        description={`What this project's Super Agents remember about ${whom}, from one run to the next.`}
      />
      {error && (
        <LoadError
          title="The memory could not be loaded"
          error={error}
          onRetry={refetch}
          className="mb-4"
        />
      )}
      {!data && !error && <SkeletonRows className="card" />}
      {data?.length === 0 && (
        <EmptyState
          icon={Brain}
          title="Nothing is remembered"
          description="After a run, a Super Agent notes its user's preferences and corrections, and what was asked. Tell one how you like your answers, and it will show here."
          className="card"
        />
      )}
      {data && data.length > 0 && <Memories {...props} latest={data} />}
    </Page>
  );
}

function select(memory: MemorySummary): void {
  history.replaceState(null, "", `?${addressQuery(memory)}`);
}

function useMemoriesOf(projectId: string, userId: string | undefined): MemorySummary[] {
  return useMemories(projectId, userId ? { user_id: userId } : null).data ?? [];
}

function Memories({
  projectId,
  latest,
}: MemoryScreenProps & { latest: MemorySummary[] }): ReactNode {
  const address = readAddress(useSearchParams());
  const [search, setSearch] = useState("");
  const isCapped = latest.length >= MAX_LISTED;
  const sought = useMemoriesOf(projectId, isCapped ? search.trim() : undefined);
  const linked = useMemoriesOf(projectId, isCapped ? address?.user_id : undefined);
  const memories = [
    ...new Map([...latest, ...sought, ...linked].map((it) => [addressQuery(it), it])).values(),
  ];
  const wanted = address && addressQuery(address);
  const selected = memories.find((memory) => addressQuery(memory) === wanted);

  // The first is put in the address, so that a list which reorders itself cannot change the selection.
  const [first] = latest;
  useEffect(() => {
    if (!wanted && first) select(first);
  }, [wanted, first]);

  return (
    <div className="grid grid-cols-1 items-start gap-4 md:grid-cols-[17rem_minmax(0,1fr)]">
      <MemoryList
        memories={memories}
        selected={selected}
        onSelect={select}
        search={search}
        onSearch={setSearch}
      >
        {isCapped && (
          <p className="text-xs text-ink-muted">
            These are the latest {formatNumber(MAX_LISTED)}. To find an older one, search for its
            user&apos;s whole id.
          </p>
        )}
      </MemoryList>
      <section aria-label="Selected memory" className="card p-4">
        {selected && (
          <Remembered key={wanted} projectId={projectId} summary={selected}>
            <h2 className="min-w-0 text-base font-semibold wrap-anywhere">
              {userName(selected)}{" "}
              <span className="ml-1 text-sm font-normal text-ink-muted">
                in {workflowName(selected)}
              </span>
            </h2>
          </Remembered>
        )}
        {!wanted && <SkeletonRows rows={3} />}
        {wanted && !selected && (
          <EmptyState
            icon={Brain}
            title="Nothing is remembered here"
            description="It was deleted, or nothing has been written yet. The list has the memories that you may see."
          />
        )}
      </section>
    </div>
  );
}
