import { STATUS_CODES } from "node:http";
import { z } from "zod";
import type { JsonObject } from "@/lib/core/json";
import { problemSchema } from "@/lib/core/view-schemas";
import { impactSchema } from "@/lib/features/impact/views";
import { proposedTestSchema, testReportSchema } from "@/lib/features/testing/views";
import { settingUserSchema } from "@/lib/projects/settings-views";
import type { Refusal } from "../refusal";
import type { Route } from "../route";
import type { Components } from "./components";

const refusedProblemSchema = z
  .object({
    ...problemSchema.shape,
    file: z.string().optional().describe("Of an import, as is `line`."),
    line: z.int().optional(),
  })
  .meta({ id: "RequestProblem" });

const errorSchema = z.object({
  error: z.object({
    code: z.string().describe("For programs, such as `not_found` or `invalid_request`."),
    message: z.string().describe("For people. It names the cause."),
    problems: z.array(refusedProblemSchema).optional(),
    report: testReportSchema.optional().describe("Comes with `tests_failed`."),
    impact: impactSchema.optional().describe("Comes with an import's `tests_failed`."),
    proposal: proposedTestSchema.optional().describe("Comes with `review_needed`."),
    used_by: z.array(settingUserSchema).optional().describe("Comes with `in_use`."),
  }) satisfies z.ZodType<Omit<Refusal, "status">>,
});

const REFUSALS = {
  400: ["Malformed", "The body, the address or a cursor cannot be read."],
  401: ["Unauthenticated", "The key or the signature is missing or wrong."],
  402: ["AtCap", "A monthly spending cap has been reached. The message says whose."],
  403: ["Forbidden", "The caller may not do this."],
  404: ["NotFound", "It does not exist, or belongs to another project."],
  409: ["Conflict", "It is stale, a duplicate, or not in a state that allows this."],
  413: ["TooLarge", "It is past a limit, which the message names."],
  422: ["Invalid", "A value is not valid. `problems` says which."],
  429: ["TooMany", "Try again after `Retry-After` seconds."],
  500: ["Unexpected", "A fault in Switchboard. Its log has the details."],
  503: [
    "Unavailable",
    "The database cannot be reached or refuses writes, or the server is stopping. Try again after `Retry-After` seconds.",
  ],
} as const;

type RefusalStatus = keyof typeof REFUSALS;

export function sharedResponses(components: Components): JsonObject {
  const content = { "application/json": { schema: components.refer(errorSchema, "ErrorReply") } };
  return Object.fromEntries(
    Object.values(REFUSALS).map(([name, description]) => [name, { description, content }]),
  );
}

/** `name` starts the names of the components that have none of their own. */
export function responsesOf(route: Route, name: string, components: Components): JsonObject {
  const { status, otherStatuses = [], protocol } = route;
  const content = contentOf(route, name, components);
  const responses: JsonObject = {};
  for (const code of [status, ...otherStatuses]) {
    const description = STATUS_CODES[code] ?? "Success";
    const isEmpty = code !== status || Object.keys(content).length === 0;
    responses[code] = isEmpty ? { description } : { description, content };
  }
  if (route.bareReply) responses[200] = { description: route.bareReply, content: { "*/*": {} } };
  if (protocol) {
    const refusal = {
      description: "A refusal, in the protocol's own shape.",
      content: {
        "application/json": { schema: components.refer(protocol.errors, `${name}Error`) },
      },
    };
    return { ...responses, "4XX": refusal, "5XX": refusal };
  }
  for (const code of refusalsOf(route)) {
    responses[code] = { $ref: `#/components/responses/${REFUSALS[code][0]}` };
  }
  return responses;
}

function contentOf(route: Route, name: string, components: Components): JsonObject {
  const { reply, otherReplies = [], events } = route;
  const content: JsonObject = {};
  if (reply) content["application/json"] = { schema: components.refer(reply, `${name}Reply`) };
  for (const type of otherReplies) {
    const isText = /^text\/|yaml$/.test(type);
    content[type] ??= {
      schema: isText ? { type: "string" } : { type: "string", format: "binary" },
    };
  }
  if (events) {
    const data = Object.entries(events).map(([event, schema]): [string, JsonObject] => [
      event,
      components.refer(schema, `${name}_${event}`),
    ]);
    // OpenAPI 3.1 has no word for the items of a stream.
    content["text/event-stream"] = {
      schema: { type: "string" },
      "x-events": Object.fromEntries(data),
    };
  }
  return content;
}

function refusalsOf({ method, path, access, query }: Route): RefusalStatus[] {
  const changes = method !== "GET";
  const statuses: RefusalStatus[] = [400, 500, 503];
  if (access !== "public" || changes) statuses.push(401, 403, 429);
  if (path.includes("{") || changes) statuses.push(404, 409);
  if (query || changes) statuses.push(422);
  if (changes) statuses.push(413);
  if (method === "POST") statuses.push(402);
  return statuses;
}
