import { useQueries, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useMemo } from "react";
import { isRefusal } from "@/components/api";
import type { LoadedRun } from "../loaded-run";
import { runQuery } from "../queries";
import { buildTrace, type Trace } from "./trace";

interface LiveTrace {
  trace: Trace;
  /** The rest of the run, or a child run that was asked for, has not arrived yet. */
  loading: boolean;
  error: Error | null;
}

interface Children {
  runs: LoadedRun[];
  loading: boolean;
  error: Error | null;
}

export function useRun(initial: LoadedRun): { data: LoadedRun; error: Error | null } {
  const { data = initial, error } = useQuery(runQuery(initial.run.id, initial));
  return { data, error };
}

/** The trace of a run with the given child runs in it, each followed until it is final. */
export function useTrace(top: LoadedRun, childIds: string[]): LiveTrace {
  const children = useQueries({ queries: childIds.map((id) => runQuery(id)), combine });
  const trace = useMemo(
    () => buildTrace(top, new Map(children.runs.map((child) => [child.run.id, child]))),
    [top, children.runs],
  );
  return { trace, loading: children.loading || top.run.isPartial, error: children.error };
}

function combine(results: UseQueryResult<LoadedRun>[]): Children {
  return {
    runs: results.flatMap(({ data }) => data ?? []),
    loading: results.some(({ isPending }) => isPending),
    // An address may name a child that never was. That is no fault of the run on screen.
    error: results.find(({ error }) => error && !isRefusal(error))?.error ?? null,
  };
}
