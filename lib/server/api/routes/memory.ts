import {
  forgetMemory,
  getMemory,
  listMemories,
  listSchema,
  scopeSchema,
} from "@/lib/ai/memory/access";
import { MAX_LISTED } from "@/lib/ai/memory/records";
import { memorySchema, memorySummarySchema, type MemorySummary } from "@/lib/ai/memory/views";
import type { SortKey } from "../paging";
import { listRoute, route, type Route } from "../route";

const WHOSE = "A key says whose memory with `user_id`. That of somebody else needs an admin.";

function latestFirst(memory: MemorySummary): SortKey {
  const { workflow_id, node_id, user_kind, user_id, test } = memory;
  return [-Date.parse(memory.updated_at), workflow_id, node_id, user_kind, user_id, String(test)];
}

export const memoryRoutes: Route[] = [
  listRoute("GET /projects/{id}/memory", {
    id: "listMemories",
    summary: "List whom each node remembers",
    access: "member",
    query: listSchema,
    item: memorySummarySchema,
    order: latestFirst,
    defaultLimit: MAX_LISTED,
    handle: ({ actor, id, query }) => listMemories(actor, id, query, null),
  }),
  route("GET /workflows/{id}/nodes/{node}/memory", {
    id: "getMemory",
    summary: "Read what a node remembers about a user",
    description: WHOSE,
    access: "member",
    query: scopeSchema,
    reply: memorySchema,
    handle: ({ actor, id, node, query }) => getMemory(actor, id, node, query),
  }),
  route("DELETE /workflows/{id}/nodes/{node}/memory", {
    id: "forgetMemory",
    summary: "Delete all that a node remembers about a user",
    description: WHOSE,
    access: "member",
    query: scopeSchema,
    handle: ({ actor, id, node, query }) => forgetMemory(actor, id, node, query),
  }),
  route("DELETE /workflows/{id}/nodes/{node}/memory/{item}", {
    id: "forgetMemoryItem",
    summary: "Delete one entry or episode",
    description: WHOSE,
    access: "member",
    query: scopeSchema,
    handle: ({ actor, id, node, item, query }) => forgetMemory(actor, id, node, query, item),
  }),
];
