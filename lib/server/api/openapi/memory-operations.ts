import { listSchema, scopeSchema } from "@/lib/ai/memory/access";
import { memorySchema, memorySummarySchema } from "@/lib/ai/memory/views";
import { pageQuerySchema } from "../paging";
import { listOf } from "./lists";
import type { Operation } from "./operation";

const WHOSE = "A key says whose memory with `user_id`. That of somebody else needs an admin.";

export const memoryOperations: Operation[] = [
  {
    method: "GET",
    path: "/api/v1/projects/{id}/memory",
    id: "listMemories",
    summary: "List whom each node remembers",
    access: "member",
    query: listSchema.extend(pageQuerySchema.shape),
    reply: listOf(memorySummarySchema),
  },
  {
    method: "GET",
    path: "/api/v1/workflows/{id}/nodes/{node}/memory",
    id: "getMemory",
    summary: "Read what a node remembers about a user",
    access: "member",
    description: WHOSE,
    query: scopeSchema,
    reply: memorySchema,
  },
  {
    method: "DELETE",
    path: "/api/v1/workflows/{id}/nodes/{node}/memory",
    id: "forgetMemory",
    summary: "Delete all that a node remembers about a user",
    access: "member",
    description: WHOSE,
    query: scopeSchema,
    status: 204,
  },
  {
    method: "DELETE",
    path: "/api/v1/workflows/{id}/nodes/{node}/memory/{item}",
    id: "forgetMemoryItem",
    summary: "Delete one entry or episode",
    access: "member",
    description: WHOSE,
    query: scopeSchema,
    status: 204,
  },
];
