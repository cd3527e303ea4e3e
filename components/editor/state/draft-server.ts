import { getJson, refusalOf, type ActionResult } from "@/components/api";
import type { WorkflowView } from "@/lib/projects/views";
import type { WorkflowFacts } from "./store";

export interface DraftServer {
  /** Never rejects. */
  save: (
    revision: number,
    draftText: string,
    signal: AbortSignal,
  ) => Promise<ActionResult<WorkflowFacts>>;
  load: (signal: AbortSignal) => Promise<WorkflowView>;
}

/** Saves through the API. A server action cannot be given up, and one that hangs holds up all after it. */
export function draftServer(workflowId: string): DraftServer {
  const path = `/workflows/${workflowId}`;
  return {
    load: (signal) => getJson(path, signal),
    save: async (revision, draftText, signal) => {
      const response = await fetch(`/api/v1${path}`, {
        method: "PUT",
        headers: { "content-type": "application/json" },
        body: `{"revision":${revision},"draft":${draftText}}`,
        signal,
      }).catch(() => null);
      const answer: unknown = await response?.json().catch(() => null);
      if (response?.ok && answer) return { ok: true, value: answer as WorkflowView };
      const { status, code, message } = refusalOf(
        response?.ok === false ? response.status : 0,
        answer,
      );
      const mayPass = status === 401 || status === 429 || status >= 500;
      return { ok: false, error: { code: mayPass ? "unreachable" : code, message } };
    },
  };
}
