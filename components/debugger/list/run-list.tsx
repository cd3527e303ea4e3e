"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Activity, ListFilter } from "lucide-react";
import Link from "next/link";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { getJson } from "@/components/api";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page as PageColumn, PageHeader } from "@/components/ui/page-layout";
import { SkeletonRows } from "@/components/ui/skeleton";
import type { ExecutionListItem, Page } from "@/lib/executions/views";
import { LoadError } from "../load-error";
import { isRefusal } from "../queries";
import { FilterBar } from "./filter-bar";
import { isNarrowed, readFilters, type RunFilters, toQuery } from "./filters";
import { RunTable } from "./run-table";

const POLL_MS = 1000;

function changeFilters(change: Partial<RunFilters>): void {
  const current = readFilters(new URLSearchParams(location.search));
  history.pushState(null, "", location.pathname + toQuery({ ...current, ...change }));
}

export function RunList({ projectId }: { projectId: string }): ReactNode {
  const filters = readFilters(useSearchParams());
  const list = useInfiniteQuery({
    queryKey: ["debugger", "runs", projectId, filters],
    queryFn: ({ pageParam: cursor, signal }) => {
      const path = `/projects/${projectId}/executions${toQuery({ ...filters, cursor })}`;
      return getJson<Page<ExecutionListItem>>(path, signal);
    },
    initialPageParam: "",
    getNextPageParam: (page) => page.next_cursor,
    placeholderData: keepPreviousData,
    // Each refresh reads every page that is shown, so a longer list is refreshed less often.
    refetchInterval: ({ state }) =>
      isRefusal(state.error) ? false : POLL_MS * (state.data?.pages.length ?? 1),
  });
  const runs = list.data?.pages.flatMap((page) => page.data);

  return (
    <PageColumn className="max-w-7xl">
      <PageHeader title="Runs" description="Newest first, updated as they happen." />
      <FilterBar projectId={projectId} filters={filters} onChange={changeFilters} />
      {list.error && (
        <LoadError
          title={runs ? "The list is not up to date" : "The runs could not be loaded"}
          error={list.error}
          onRetry={list.refetch}
          className="mb-3"
        />
      )}
      {(runs || !list.error) && (
        <div aria-busy={list.isPlaceholderData} className="overflow-x-auto card">
          {!runs && <SkeletonRows rows={8} />}
          {runs?.length === 0 && <NoRuns projectId={projectId} filters={filters} />}
          {runs && runs.length > 0 && <RunTable runs={runs} />}
        </div>
      )}
      {list.hasNextPage && (
        <div className="mt-4 flex justify-center">
          <Button loading={list.isFetchingNextPage} onClick={() => void list.fetchNextPage()}>
            Load more
          </Button>
        </div>
      )}
    </PageColumn>
  );
}

function NoRuns({ projectId, filters }: { projectId: string; filters: RunFilters }): ReactNode {
  if (!isNarrowed(filters)) {
    return (
      <EmptyState
        icon={Activity}
        title="No runs yet"
        description="Run a workflow from its page, the editor or the API, and it appears here at once."
        action={
          <Button asChild variant="primary">
            <Link href={`/projects/${projectId}`}>Go to workflows</Link>
          </Button>
        }
      />
    );
  }
  const hidesChildren = !filters.children;
  return (
    <EmptyState
      icon={ListFilter}
      title="No runs match these filters"
      description={
        hidesChildren
          ? "Runs that an agent started are hidden."
          : "A new run that matches will appear here."
      }
      action={
        hidesChildren && (
          <Button onClick={() => changeFilters({ children: "true" })}>Include child runs</Button>
        )
      }
    />
  );
}
