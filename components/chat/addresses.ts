/** A new conversation, with this workflow or with the first on offer. */
export function chatAddress(projectId: string, workflowId?: string): string {
  const query = workflowId ? `?${new URLSearchParams({ workflow: workflowId })}` : "";
  return `/projects/${projectId}/chat${query}`;
}

export function conversationAddress(projectId: string, conversationId: string): string {
  return `/projects/${projectId}/chat/${conversationId}`;
}

export function conversationIdIn(path: string): string | null {
  return /\/chat\/([^/]+)/.exec(path)?.[1] ?? null;
}
