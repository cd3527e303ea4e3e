// Pages that many screens link to. Chat, tasks and memory keep their addresses in their folders.

export function workflowListAddress(projectId: string): string {
  return `/projects/${projectId}`;
}

export function runListAddress(projectId: string, workflowId?: string): string {
  const query = workflowId ? `?${new URLSearchParams({ workflow_id: workflowId })}` : "";
  return `/projects/${projectId}/runs${query}`;
}

/** `select` is the id of one of the run's steps, spans or children. */
export function runAddress(projectId: string, runId: string, select?: string): string {
  const query = select ? `?${new URLSearchParams({ select })}` : "";
  return `/projects/${projectId}/runs/${runId}${query}`;
}

/** `originalId` goes on the left. */
export function compareAddress(projectId: string, runId: string, originalId: string): string {
  return `/projects/${projectId}/runs/${runId}/compare/${originalId}`;
}

export function editorAddress(projectId: string, workflowId: string, node?: string): string {
  const query = node ? `?${new URLSearchParams({ node })}` : "";
  return `/projects/${projectId}/workflows/${workflowId}${query}`;
}

export function testAddress(projectId: string, workflowId: string, test: string): string {
  return `${editorAddress(projectId, workflowId)}?${new URLSearchParams({ test })}`;
}

/** The page on which a published workflow is run, where `runAddress` is that of a trace. */
export function runPageAddress(projectId: string, workflowId: string): string {
  return `${editorAddress(projectId, workflowId)}/run`;
}

export function knowledgeAddress(projectId: string, collectionId?: string): string {
  return `/projects/${projectId}/knowledge${collectionId ? `/${collectionId}` : ""}`;
}

export function gapsAddress(projectId: string, status = "open"): string {
  return `/projects/${projectId}/gaps${status === "open" ? "" : `?status=${status}`}`;
}

export function evaluationsAddress(
  projectId: string,
  ...ids: [set?: string, evaluation?: string]
): string {
  return [`/projects/${projectId}/evaluations`, ...ids].join("/");
}

type SettingsPage =
  "models" | "credentials" | "variables" | "store" | "members" | "keys" | "audit-log";

export function settingsAddress(projectId: string, page: SettingsPage): string {
  return `/projects/${projectId}/settings/${page}`;
}
