import type { MemoryAddress } from "@/lib/ai/memory/views";

export type ScopeQuery = { user_id: string; user_kind: string; test?: "true" };

/** Whose memory of a node is meant, as the memory routes take it. */
export function scopeQuery({ user_id, user_kind, test }: MemoryAddress): ScopeQuery {
  return { user_id, user_kind, ...(test ? { test: "true" } : {}) };
}

/** The query that selects a memory on the Memory page. It also serves as that memory's key. */
export function addressQuery(address: MemoryAddress): string {
  const { workflow_id, node_id } = address;
  return String(new URLSearchParams({ workflow_id, node_id, ...scopeQuery(address) }));
}

export function readAddress(query: Pick<URLSearchParams, "get">): MemoryAddress | null {
  const [workflow_id, node_id, user_id] = ["workflow_id", "node_id", "user_id"].map((name) =>
    query.get(name),
  );
  if (!workflow_id || !node_id || !user_id) return null;
  const user_kind = query.get("user_kind") === "member" ? "member" : "external";
  return { workflow_id, node_id, user_id, user_kind, test: query.get("test") === "true" };
}

export function memoryPageAddress(projectId: string, address: MemoryAddress): string {
  return `/projects/${projectId}/memory?${addressQuery(address)}`;
}
