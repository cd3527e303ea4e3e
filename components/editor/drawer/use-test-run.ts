import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useEffect } from "react";
import { getJson } from "@/components/api";
import { pollInterval } from "@/components/run/poll-interval";
import { isFinal } from "@/lib/contract/run";
import type { ExecutionDetail, StepView } from "@/lib/executions/views";
import type { WorkflowDocument } from "@/lib/workflow/document";
import { edgesOf } from "../document/drawable";
import { edgeKey } from "../document/edits";
import { ERROR_BRANCH, outletOf } from "../document/node-kinds";
import { useEditor, useEditorState } from "../editor-context";

/** Follows a run to its end, and lights up the canvas with it while it is the one on show. */
export function useTestRun(id: string | null, isChosen: boolean): UseQueryResult<ExecutionDetail> {
  const { store } = useEditor();
  const isOnShow = useEditorState((state) => state.drawer !== null);
  const query = useQuery({
    queryKey: ["editor", "execution", id],
    queryFn: ({ signal }) => getJson<ExecutionDetail>(`/executions/${id}`, signal),
    enabled: id !== null,
    refetchOnWindowFocus: ({ state }) => !isFinal(state.data?.status ?? ""),
    refetchInterval: ({ state }) =>
      state.error || isFinal(state.data?.status ?? "") ? false : pollInterval(state.data?.status),
  });
  const steps = isOnShow ? query.data?.steps : undefined;

  useEffect(() => {
    if (!isChosen) return;
    store.setState(({ document }) => ({
      steps: new Map(steps?.map((step) => [step.node_id, step.status])),
      travelled: travelledEdges(document, steps ?? []),
    }));
  }, [store, steps, isChosen]);

  return query;
}

function travelledEdges(document: WorkflowDocument, steps: StepView[]): Set<string> {
  const byNode = new Map(steps.map((step) => [step.node_id, step]));
  const travelled = edgesOf(document).filter((edge) => {
    const step = byNode.get(edge.source);
    const wentOn = step?.status === "succeeded" || step?.branch === ERROR_BRANCH;
    return wentOn && step.branch === outletOf(step, edge);
  });
  return new Set(travelled.map(edgeKey));
}
