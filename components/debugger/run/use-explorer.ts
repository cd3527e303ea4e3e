import { useMemo, useState } from "react";
import type { LoadedRun } from "../loaded-run";
import {
  applyFilter,
  type Filtered,
  isFiltering,
  NO_FILTER,
  type TraceFilter,
} from "../trace/filter";
import { openingNode } from "../trace/opening";
import {
  ancestorsOf,
  type Folds,
  NO_FOLDS,
  runIdsOf,
  RUNS_AT_ONCE,
  runsAbove,
  withAllUnfolded,
  withFold,
} from "../trace/rows";
import type { Trace, TraceNode } from "../trace/trace";
import { type Matches, useMatches } from "../trace/use-matches";
import { useRun, useTrace } from "../trace/use-trace";
import { type Selection, useSelection } from "./use-selection";

/** A trace, with what is selected, folded and searched for in it. */
export interface Explorer {
  trace: Trace;
  /** Some of it is on its way. */
  loading: boolean;
  error: Error | null;
  selection: Selection;
  /** Undefined until the row that is asked for has arrived. */
  selected: TraceNode | undefined;
  folds: Folds;
  filter: TraceFilter;
  filtered: Filtered | undefined;
  matches: Matches;
  choose: (change: Partial<Selection>) => void;
  select: (node: TraceNode) => void;
  fold: (node: TraceNode, open: boolean) => void;
  foldAll: (open: boolean) => void;
  setFilter: (filter: TraceFilter) => void;
}

export function useExplorer(initial: LoadedRun): Explorer {
  const [selection, choose] = useSelection();
  const [filter, setFilter] = useState(NO_FILTER);
  // A search has folds of its own, so that the tree is as it was when the search is over.
  const [treeFolds, setTreeFolds] = useState(NO_FOLDS);
  const [searchFolds, setSearchFolds] = useState(NO_FOLDS);
  const [folds, setFolds] = isFiltering(filter)
    ? [searchFolds, setSearchFolds]
    : [treeFolds, setTreeFolds];

  const top = useRun(initial);
  const matches = useMatches(top.data.run, filter);
  const wanted = selection.select ?? top.data.run.cause;
  const { trace, loading, error } = useTrace(
    top.data,
    runIdsOf([
      ...folds.unfoldedRuns,
      ...runsAbove(wanted),
      ...[...new Set(matches.data.flatMap(runsAbove))].slice(0, RUNS_AT_ONCE),
    ]),
  );
  const selected = useMemo(
    () => trace.byKey.get(wanted ?? "") ?? (wanted && loading ? undefined : openingNode(trace)),
    [trace, wanted, loading],
  );
  const filtered = useMemo(
    () => (isFiltering(filter) ? applyFilter(trace, filter, matches.data) : undefined),
    [trace, filter, matches.data],
  );

  function moveTo(node: TraceNode): void {
    choose({ select: node.key, tab: node === selected ? selection.tab : null });
  }

  /** What was open because it held the selection stays open when that moves on. */
  function settled(current: Folds): Folds {
    const holders = selected && !filtered ? ancestorsOf(selected, trace.root) : [];
    return holders.reduce((next, holder) => withFold(next, holder, true), current);
  }

  return {
    ...{ trace, loading, selection, selected, folds, filter, filtered, matches, choose },
    error: top.error ?? error ?? matches.error,
    select(node) {
      setFolds(settled);
      moveTo(node);
    },
    fold(node, open) {
      setFolds(withFold(settled(folds), node, open));
      if (!open && selected && ancestorsOf(selected, node).length > 0) moveTo(node);
    },
    foldAll(open) {
      setFolds(open ? withAllUnfolded(trace, settled(folds)) : { ...NO_FOLDS, all: false });
      const outermost = selected && ancestorsOf(selected, trace.root)[1];
      if (!open && outermost) moveTo(outermost);
    },
    setFilter(next) {
      setFilter(next);
      setSearchFolds(NO_FOLDS);
    },
  };
}
