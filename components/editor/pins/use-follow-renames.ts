import { useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import type { ExecutionDetail } from "@/lib/core/execution-views";
import type { DocumentNode } from "@/lib/core/workflow/document";
import { useEditor } from "../editor-context";
import { lastRunKey, runQuery } from "./last-run";
import { pinStoreOf } from "./use-pinned";

/** Told from the drafts themselves, so that it also finds an undo, or a change made as JSON. */
function renameBetween(
  before: DocumentNode[],
  after: DocumentNode[],
): { from: string; to: string } | null {
  if (before === after || before.length !== after.length) return null;
  const index = after.findIndex(({ id }, at) => id !== before[at]?.id);
  const [old, renamed] = [before[index], after[index]];
  if (!old || !renamed || old.type !== renamed.type) return null;
  const isAlone = after.every(({ id }, at) => at === index || id === before[at]?.id);
  return isAlone ? { from: old.id, to: renamed.id } : null;
}

/** A node takes its pin and its last step along to its new id. */
export function useFollowRenames(): void {
  const session = useEditor();
  const queries = useQueryClient();
  useEffect(
    () =>
      session.store.subscribe(({ document }, { document: before }) => {
        const rename = renameBetween(before.nodes, document.nodes);
        if (!rename) return;
        const idOf = (id: string): string => (id === rename.from ? rename.to : id);
        const { pins, replace } = pinStoreOf(session).getState();
        const kept = Object.entries(pins).filter(([id]) => id !== rename.to);
        replace(Object.fromEntries(kept.map(([id, pin]) => [idOf(id), pin])));
        const runId = queries.getQueryData<string | null>(lastRunKey(session.workflowId)) ?? null;
        queries.setQueryData<ExecutionDetail>(
          runQuery(runId).queryKey,
          (run) =>
            run && { ...run, steps: run.steps.map((it) => ({ ...it, node_id: idOf(it.node_id) })) },
        );
      }),
    [session, queries],
  );
}
