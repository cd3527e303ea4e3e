import { useQuery, useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { useEffect } from "react";
import type { ExecutionDetail, StepView } from "@/lib/core/execution-views";
import { ERROR_BRANCH } from "@/lib/core/node-definition";
import type { WorkflowDocument } from "@/lib/core/workflow/document";
import { edgesOf } from "../document/drawable";
import { edgeKey } from "../document/edits";
import { outletOf } from "../document/node-facts";
import { useEditor, useEditorState } from "../editor-context";
import { lastRunKey, runQuery } from "../pins/last-run";

/** Follows a run to its end, and lights up the canvas with it while it is the one on show. */
export function useTestRun(id: string | null, isChosen: boolean): UseQueryResult<ExecutionDetail> {
  const { store, workflowId } = useEditor();
  const isOnShow = useEditorState((state) => state.drawer !== null);
  const queries = useQueryClient();
  const query = useQuery(runQuery(id));
  const steps = isOnShow ? query.data?.steps : undefined;

  useEffect(() => {
    if (!isChosen) return;
    store.setState(({ document }) => ({
      steps: new Map(steps?.map((step) => [step.node_id, step])),
      travelled: travelledEdges(document, steps ?? []),
    }));
  }, [store, steps, isChosen]);

  // Only once it has stopped, so that the previews do not go blank while it runs.
  const stoppedId =
    query.data && !["queued", "running"].includes(query.data.status) ? query.data.id : null;
  useEffect(() => {
    if (stoppedId) queries.setQueryData(lastRunKey(workflowId), stoppedId);
  }, [queries, workflowId, stoppedId]);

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
