import { useQuery } from "@tanstack/react-query";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useMemo } from "react";
import { GraphView, type NodeMark } from "@/components/graph/graph-view";
import { LoadError } from "@/components/ui/load-error";
import { Skeleton } from "@/components/ui/skeleton";
import { StatusIcon } from "@/components/ui/status";
import type { WorkflowDocument } from "@/lib/core/workflow/document";
import { snapshotQuery } from "../queries";
import type { Explorer } from "../run/use-explorer";
import { ancestorsOf } from "../trace/rows";
import { childOf, type TraceNode } from "../trace/trace";
import { edgeToneOf, type Outcome, outcomesOf } from "./outcomes";

/** The snapshot of the run that holds the selection, which may be a child's, coloured by outcome. */
export function RunCanvas({ trace, selected, folds, select, fold }: Explorer): ReactNode {
  const path = selected ? [...ancestorsOf(selected, trace.root), selected] : [];
  const runs = [trace.root, ...path.filter((node) => childOf(node))];
  const shown = runs.at(-1) ?? trace.root;
  const child = childOf(shown);
  const step = path.slice(path.indexOf(shown)).findLast((node) => node.kind === "step");

  const needsSteps = child !== null && shown === selected && !folds.unfoldedRuns.has(shown.key);
  useEffect(() => {
    if (needsSteps) fold(shown, true);
  }, [needsSteps, fold, shown]);

  const runId = (child ?? trace.root.run).id;
  const { data, error, refetch } = useQuery(snapshotQuery(runId));
  const outcomes = useMemo(() => outcomesOf(shown.children), [shown]);
  const marks = useMemo(() => data && marksOf(data, outcomes), [data, outcomes]);

  function onSelect(nodeId: string): void {
    const outcome = outcomes.get(nodeId);
    if (outcome) select(outcome.step);
  }

  return (
    <>
      {child && <RunPath runs={runs} onSelect={(run) => select(stepInto(run))} />}
      <div className="min-h-0 flex-1 max-lg:h-96 max-lg:flex-none">
        {error && (
          <LoadError
            title="The workflow could not be loaded"
            error={error}
            onRetry={refetch}
            className="m-4"
          />
        )}
        {!data && !error && <Skeleton className="size-full rounded-none" />}
        {data && (
          <GraphView
            key={runId}
            label={`${shown.label}, as it ran`}
            document={data}
            marks={marks}
            edgeTone={(edge) => edgeToneOf(edge, outcomes)}
            selected={step?.step.node_id}
            onSelect={onSelect}
          />
        )}
      </div>
    </>
  );

  /** The step of a run from which the path goes on down. */
  function stepInto(run: TraceNode): TraceNode {
    return path[path.indexOf(run) + 1] ?? run;
  }
}

function marksOf(
  { nodes }: WorkflowDocument,
  outcomes: Map<string, Outcome>,
): Map<string, NodeMark> {
  return new Map(
    nodes.map(({ id }): [string, NodeMark] => {
      const outcome = outcomes.get(id);
      if (!outcome) return [id, { tone: "neutral", dimmed: true }];
      const { tone, label, step } = outcome;
      const icon = <StatusIcon status={step.status} className="size-3 text-current" />;
      return [id, { tone, label, icon, dimmed: step.status === "skipped" }];
    }),
  );
}

interface RunPathProps {
  runs: TraceNode[];
  onSelect: (run: TraceNode) => void;
}

function RunPath({ runs, onSelect }: RunPathProps): ReactNode {
  return (
    <nav
      aria-label="Run on the canvas"
      className="flex h-8 shrink-0 items-center gap-1.5 border-b px-4 text-xs"
    >
      {runs.slice(0, -1).map((run) => (
        <span key={run.key} className="flex min-w-0 items-center gap-1.5">
          <button type="button" className="min-h-6 truncate link" onClick={() => onSelect(run)}>
            {run.label}
          </button>
          <ChevronRight aria-hidden className="size-3 shrink-0 text-ink-faint" />
        </span>
      ))}
      <span className="truncate font-medium">{runs.at(-1)?.label}</span>
    </nav>
  );
}
