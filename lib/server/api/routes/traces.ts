import { z } from "zod";
import { artifactSchema, spanDetailSchema, stepSchema } from "@/lib/core/execution-views";
import { jsonObject } from "@/lib/core/parse";
import {
  getExecutionSnapshot,
  getStep,
  listArtifacts,
  listSpans,
} from "@/lib/features/executions/read";
import { listDigests } from "@/lib/features/executions/read-digests";
import { filterSchema as itemFilterSchema, listItems } from "@/lib/features/executions/read-items";
import {
  getRunValues,
  getStepValues,
  getTrace,
  querySchema as traceQuerySchema,
} from "@/lib/features/executions/read-trace";
import { querySchema as searchSchema, searchTrace } from "@/lib/features/executions/search-trace";
import {
  digestsSchema,
  traceMatchesSchema,
  traceSchema,
  valuesSchema,
} from "@/lib/features/executions/trace-views";
import { itemPageSchema } from "@/lib/nodes/for-each/item-views";
import { byIndex } from "../paging";
import { listRoute, route, type Route } from "../route";

export const traceRoutes: Route[] = [
  route("GET /executions/{id}/trace", {
    id: "getTrace",
    summary: "Read a run's steps, spans and children without their values",
    access: "member",
    query: traceQuerySchema,
    reply: traceSchema,
    handle: ({ actor, id, query }) => getTrace(actor, id, query),
  }),
  route("GET /executions/{id}/trace/matches", {
    id: "searchTrace",
    summary: "Search a run and the runs below it",
    access: "builder",
    query: searchSchema,
    reply: traceMatchesSchema,
    handle: ({ actor, id, query }) => searchTrace(actor, id, query),
  }),
  route("GET /executions/{id}/values", {
    id: "getExecutionValues",
    summary: "Read a run's input and output",
    access: "member",
    reply: valuesSchema,
    handle: ({ actor, id }) => getRunValues(actor, id),
  }),
  route("GET /executions/{id}/digests", {
    id: "listDigests",
    summary: "List hashes of the values of a run's steps, calls and children",
    access: "builder",
    reply: digestsSchema,
    handle: async ({ actor, id }) => ({ data: await listDigests(actor, id) }),
  }),
  listRoute("GET /executions/{id}/artifacts", {
    id: "listArtifacts",
    summary: "List the whole results of an agent's calls",
    access: "builder",
    item: artifactSchema,
    order: byIndex,
    handle: ({ actor, id }) => listArtifacts(actor, id),
  }),
  route("GET /executions/{id}/snapshot", {
    id: "getExecutionSnapshot",
    summary: "Read the document that a run ran",
    access: "builder",
    reply: z.object({ document: jsonObject }),
    handle: async ({ actor, id }) => ({ document: await getExecutionSnapshot(actor, id) }),
  }),
  route("GET /executions/{id}/steps/{step}", {
    id: "getStep",
    summary: "Read a step in full",
    access: "builder",
    reply: stepSchema,
    handle: ({ actor, id, step }) => getStep(actor, id, step),
  }),
  listRoute("GET /executions/{id}/steps/{step}/spans", {
    id: "listSpans",
    summary: "List a step's model requests and calls, with their data",
    access: "builder",
    query: z.object({
      ids: z.string().optional().describe("Only these spans, with commas between them."),
    }),
    item: spanDetailSchema,
    order: byIndex,
    handle: ({ actor, id, step, query }) => listSpans(actor, id, step, query.ids),
  }),
  route("GET /executions/{id}/steps/{step}/values", {
    id: "getStepValues",
    summary: "Read a step's input and output",
    access: "builder",
    reply: valuesSchema,
    handle: ({ actor, id, step }) => getStepValues(actor, id, step),
  }),
  route("GET /executions/{id}/steps/{step}/items", {
    id: "listItems",
    summary: "List the items of a For Each step",
    access: "builder",
    query: itemFilterSchema,
    reply: itemPageSchema,
    handle: ({ actor, id, step, query }) => listItems(actor, id, step, query),
  }),
];
