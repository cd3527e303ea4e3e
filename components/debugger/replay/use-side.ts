import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { getJson } from "@/components/api";
import type { Digest } from "@/lib/features/executions/trace-views";
import type { LoadedRun } from "../loaded-run";
import { VALUES_KEPT_MS } from "../queries";
import { useRun } from "../trace/use-trace";
import { hasEnded, type Side } from "./align";

const UNFINISHED_MS = 3000;

/** A run, followed, with its digests. Those are read again only when something in it has ended. */
export function useSide(initial: LoadedRun): { side: Side; error: Error | null } {
  const { data: loaded, error } = useRun(initial);
  const { run } = loaded;
  const ended = useMemo(() => endedIn(loaded), [loaded]);
  const digests = useQuery({
    queryKey: ["debugger", "digests", run.id, run.status, ended.size],
    queryFn: async ({ signal }) => {
      const { data } = await getJson<{ data: Digest[] }>(`/executions/${run.id}/digests`, signal);
      // What was still going has a digest of no output, which must not be taken for its last.
      return new Map(data.filter(({ id }) => ended.has(id)).map((it) => [it.id, it]));
    },
    // A run further down may end without any change in this one.
    refetchInterval: ({ state }) =>
      [...(state.data?.values() ?? [])].some(({ inside }) => inside === null) && UNFINISHED_MS,
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: VALUES_KEPT_MS,
  });
  const side = useMemo(
    () => ({ ...loaded, digests: digests.data ?? new Map() }),
    [loaded, digests.data],
  );
  return { side, error: error ?? digests.error };
}

function endedIn({ run: { steps, children } }: LoadedRun): Set<string> {
  const calls = steps
    .flatMap(({ spans }) => spans)
    .filter(({ kind }) => kind === "call" || kind === "mcp");
  const ended = [...steps, ...calls, ...children].filter(hasEnded);
  return new Set(ended.map(({ id }) => id));
}
