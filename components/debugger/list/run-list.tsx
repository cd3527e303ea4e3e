"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { isRefusal } from "@/components/api";
import { readsPages } from "@/components/queries";
import { Button } from "@/components/ui/button";
import { LoadError } from "@/components/ui/load-error";
import { Page, PageHeader } from "@/components/ui/page-layout";
import { SkeletonRows } from "@/components/ui/skeleton";
import type { ExecutionListItem, ExecutionPage } from "@/lib/core/execution-views";
import type { Role } from "@/lib/platform/access/actor";
import { FilterActions, FilterBar } from "./filter-bar";
import { readFilters, type RunFilters, toQuery } from "./filters";
import { NoRuns } from "./no-runs";
import { RunTable } from "./run-table";
import { useListKeys } from "./use-list-keys";

const POLL_MS = 1000;
const SEARCH_POLL_MS = 5000;
const PAGES_KEPT_MS = 3_600_000;

function changeFilters(change: Partial<RunFilters>): void {
  const current = readFilters(new URLSearchParams(location.search));
  const address = location.pathname + toQuery({ ...current, ...change });
  const refinesSearch = current.q && change.q;
  history[refinesSearch ? "replaceState" : "pushState"](null, "", address);
}

interface RunListProps {
  projectId: string;
  role: Role;
}

export function RunList({ projectId, role }: RunListProps): ReactNode {
  const asked = readFilters(useSearchParams());
  const filters = role === "member" ? { ...asked, children: "" } : asked;
  const pollMs = filters.q ? SEARCH_POLL_MS : POLL_MS;
  const list = useInfiniteQuery({
    queryKey: ["debugger", "runs", projectId, filters],
    ...readsPages<ExecutionListItem, ExecutionPage>(`/projects/${projectId}/executions`, filters),
    // Back finds the pages that were loaded, even after a long look at one run.
    gcTime: PAGES_KEPT_MS,
    placeholderData: keepPreviousData,
    // Each refresh reads every page that is shown, so a longer list is refreshed less often.
    refetchInterval: ({ state }) =>
      isRefusal(state.error) ? false : pollMs * (state.data?.pages.length ?? 1),
  });
  const runs = list.data?.pages.flatMap((page) => page.data);
  const searchedBackTo = list.data?.pages.at(-1)?.searched_back_to;
  const isLoading = !runs || (runs.length === 0 && list.isPlaceholderData);
  const controls = { projectId, role, filters, onChange: changeFilters };
  useListKeys();

  return (
    <Page className="max-w-7xl">
      <PageHeader
        title="Runs"
        description={`${role === "member" ? "Your runs, newest" : "Newest"} first, updated as they happen.`}
        actions={<FilterActions {...controls} />}
      />
      <FilterBar {...controls} />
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
          {isLoading && <SkeletonRows rows={8} />}
          {!isLoading && runs.length === 0 && <NoRuns {...controls} hasOlder={list.hasNextPage} />}
          {runs && runs.length > 0 && <RunTable runs={runs} isBrief={role === "member"} />}
        </div>
      )}
      {list.hasNextPage && (
        <div className="mt-4 flex flex-wrap items-center justify-center gap-3">
          {searchedBackTo && (
            <p role="status" className="text-ink-muted">
              Searched back to{" "}
              {new Date(searchedBackTo).toLocaleString("en", {
                dateStyle: "medium",
                timeStyle: "medium",
              })}
              .
            </p>
          )}
          <Button loading={list.isFetchingNextPage} onClick={() => void list.fetchNextPage()}>
            {searchedBackTo ? "Search older runs" : "Load more"}
          </Button>
        </div>
      )}
    </Page>
  );
}
