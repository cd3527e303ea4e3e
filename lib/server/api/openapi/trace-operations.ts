import { z } from "zod";
import { artifactSchema, spanDetailSchema, stepSchema } from "@/lib/core/execution-views";
import { jsonObject } from "@/lib/core/parse";
import { filterSchema as itemFilterSchema } from "@/lib/features/executions/read-items";
import { querySchema as traceQuerySchema } from "@/lib/features/executions/read-trace";
import { querySchema as searchSchema } from "@/lib/features/executions/search-trace";
import {
  digestsSchema,
  traceMatchesSchema,
  traceSchema,
  valuesSchema,
} from "@/lib/features/executions/trace-views";
import { itemPageSchema } from "@/lib/nodes/for-each/item-views";
import { pageQuerySchema } from "../paging";
import { listOf } from "./lists";
import type { Operation } from "./operation";

export const traceOperations: Operation[] = [
  {
    method: "GET",
    path: "/api/v1/executions/{id}/trace",
    id: "getTrace",
    summary: "Read a run's steps, spans and children without their values",
    access: "member",
    query: traceQuerySchema,
    reply: traceSchema,
  },
  {
    method: "GET",
    path: "/api/v1/executions/{id}/trace/matches",
    id: "searchTrace",
    summary: "Search a run and the runs below it",
    access: "builder",
    query: searchSchema,
    reply: traceMatchesSchema,
  },
  {
    method: "GET",
    path: "/api/v1/executions/{id}/values",
    id: "getExecutionValues",
    summary: "Read a run's input and output",
    access: "member",
    reply: valuesSchema,
  },
  {
    method: "GET",
    path: "/api/v1/executions/{id}/digests",
    id: "listDigests",
    summary: "List hashes of the values of a run's steps, calls and children",
    access: "builder",
    reply: digestsSchema,
  },
  {
    method: "GET",
    path: "/api/v1/executions/{id}/artifacts",
    id: "listArtifacts",
    summary: "List the whole results of an agent's calls",
    access: "builder",
    query: pageQuerySchema,
    reply: listOf(artifactSchema),
  },
  {
    method: "GET",
    path: "/api/v1/executions/{id}/snapshot",
    id: "getExecutionSnapshot",
    summary: "Read the document that a run ran",
    access: "builder",
    reply: z.object({ document: jsonObject }),
  },
  {
    method: "GET",
    path: "/api/v1/executions/{id}/steps/{step}",
    id: "getStep",
    summary: "Read a step in full",
    access: "builder",
    reply: stepSchema,
  },
  {
    method: "GET",
    path: "/api/v1/executions/{id}/steps/{step}/spans",
    id: "listSpans",
    summary: "List a step's model requests and calls, with their data",
    access: "builder",
    query: pageQuerySchema.extend({
      ids: z.string().optional().describe("Only these spans, with commas between them."),
    }),
    reply: listOf(spanDetailSchema),
  },
  {
    method: "GET",
    path: "/api/v1/executions/{id}/steps/{step}/values",
    id: "getStepValues",
    summary: "Read a step's input and output",
    access: "builder",
    reply: valuesSchema,
  },
  {
    method: "GET",
    path: "/api/v1/executions/{id}/steps/{step}/items",
    id: "listItems",
    summary: "List the items of a For Each step",
    access: "builder",
    query: itemFilterSchema,
    reply: itemPageSchema,
  },
];
