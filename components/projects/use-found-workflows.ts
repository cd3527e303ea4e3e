import { useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import { useState } from "react";
import { readsList } from "@/components/queries";
import { usePaused } from "@/components/ui/use-paused";
import type { WorkflowSummary } from "@/lib/projects/views";
import { isAbout, passes, sortedBy, WORKFLOW_STATUSES } from "@/lib/projects/workflow-filter";

const KEYS = ["search", "tag", "group", "status", "sort"] as const;

export type Finding = Record<(typeof KEYS)[number], string>;

export const NO_FILTERS = { search: "", tag: "", group: "", status: "" };

interface Found {
  finding: Finding;
  change: (part: Partial<Finding>) => void;
  found: WorkflowSummary[];
  /** The search inside nodes has yet to answer. */
  isSearching: boolean;
  error: Error | null;
  retry: () => unknown;
}

/** Names are matched here at once, and nodes by the server. The address keeps the filters, for Back. */
export function useFoundWorkflows(
  projectId: string,
  all: WorkflowSummary[],
  canBuild: boolean,
): Found {
  const address = useSearchParams();
  const [finding, setFinding] = useState(
    () => Object.fromEntries(KEYS.map((key) => [key, address.get(key) ?? ""])) as Finding,
  );
  const text = finding.search.trim();
  const settled = usePaused(text);
  const query = new URLSearchParams({ search: settled });
  const inNodes = useQuery({
    queryKey: ["workflows", projectId, "search", settled],
    queryFn: readsList<WorkflowSummary>(`/projects/${projectId}/workflows?${query}`),
    enabled: canBuild && settled !== "",
    staleTime: 0,
  });

  function change(part: Partial<Finding>): void {
    const next = { ...finding, ...part };
    setFinding(next);
    const kept = new URLSearchParams(Object.entries(next).filter(([, value]) => value));
    history.replaceState(null, "", kept.size > 0 ? `?${kept}` : location.pathname);
  }

  const isSearching = canBuild && text !== "" && (text !== settled || inNodes.isFetching);
  const isCurrent = text !== "" && text === settled;
  const matches = new Map(isCurrent ? inNodes.data?.map((it) => [it.id, it.matches]) : []);
  const filter = { ...finding, status: WORKFLOW_STATUSES.find((it) => it === finding.status) };
  // Super Agents come first, as they are the project's ways in.
  const found = all
    .filter((it) => passes(it, filter) && (matches.has(it.id) || isAbout(it, text)))
    .map((it) => (isAbout(it, text) ? it : { ...it, matches: matches.get(it.id) }))
    .sort((one, other) => Number(other.has_super_agent) - Number(one.has_super_agent));
  const { error, refetch: retry } = inNodes;
  return { finding, change, found: sortedBy(finding.sort, found), isSearching, error, retry };
}
