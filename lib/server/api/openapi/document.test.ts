import { Validator } from "@seriousme/openapi-schema-validator";
import { afterEach, beforeAll, describe, expect, test } from "vitest";
import { describedBy, type ApiDescription } from "@/test/api-description";
import { prepareExamples } from "@/test/api-examples";
import { requestOf } from "@/test/example-request";
import { call, turns } from "@/test/documents";
import { follow, streamed } from "@/test/events";
import { closeMcpServers } from "@/test/mcp-server";
import { memoryDoor } from "@/test/memory";
import { useRuntime } from "@/test/runtime";
import { createApi } from "../api";

const api = useRuntime();
let description: ApiDescription;

beforeAll(async () => {
  description = await describedBy(api.send);
});
afterEach(closeMcpServers);

test("the document is valid OpenAPI 3.1, at both addresses and without a key", async () => {
  const atRoot = await (await api.send("/openapi.json", {})).json();
  expect(atRoot).toEqual(description.document);
  const validator = new Validator();
  expect(await validator.validate(atRoot)).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
});

test("every route has one operation, and every operation a route", () => {
  const routes = createApi("")
    .routes.filter(({ method }) => method !== "ALL")
    .map(({ method, path }) => `${method} ${path.replace(/:(\w+)/g, "{$1}")}`);
  const { operations } = description;
  const described = operations.map(({ method, path }) => `${method} ${path}`);
  expect(described.sort()).toEqual(routes.sort());
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
});

test("a request's schema has the rules that its route parses with", () => {
  const { paths, components } = description.document;
  expect(components.schemas.CreateProjectRequest).toMatchObject({
    properties: { name: { type: "string", minLength: 1, maxLength: 200 } },
    required: ["name"],
    additionalProperties: false,
  });
  const { attachments } = components.schemas.StartExecutionRequest.properties;
  expect(attachments.anyOf).toContainEqual({
    type: "array",
    items: { type: "string" },
    maxItems: 50,
  });
  expect(paths["/api/v1/projects/{id}/executions"].get.parameters).toContainEqual({
    name: "limit",
    in: "query",
    required: false,
    schema: { type: "integer", minimum: 1, maximum: 200, default: 50 },
  });
});

test("every operation succeeds with the reply that is described", async () => {
  const exampleOf = await prepareExamples(api);
  const faults: string[] = [];
  for (const operation of description.operations) {
    try {
      const response = await api.request(...requestOf(operation, await exampleOf(operation)));
      const text = await response.text();
      if (!response.ok) faults.push(`${operation.operationId}: ${response.status} ${text}`);
      // An empty list says nothing of its items.
      if (text.startsWith('{"data":[]')) faults.push(`${operation.operationId}: an empty list`);
    } catch (error) {
      faults.push(`${operation.operationId}: ${error}`);
    }
  }
  expect(faults).toEqual([]);
});

test("the events of a run are as described", async () => {
  const { door, scripts } = await memoryDoor(api);
  let release = () => {};
  const seen = new Promise<void>((resolve) => (release = resolve));
  scripts.turn = (request) =>
    request.toolResults.length > 0 ? streamed("Done", seen) : turns([call("uc_leave")])(request);
  const stream = await follow(api, await api.start(door));
  await stream.untilText("Done");
  release();
  const events = await stream.until();
  const { responses } = description.document.paths["/api/v1/executions/{id}/events"].get;
  const schemas = responses[200].content["text/event-stream"]["x-events"];
  expect(new Set(events.map(({ event }) => event))).toEqual(
    new Set(["step", "call", "text", "done"]),
  );
  for (const { event, data } of events)
    expect(description.faultOf(schemas[event], data)).toBeNull();
});

describe("the check of replies refuses", () => {
  test.each([
    ["an undeclared key", Response.json({ status: "ok", more: 1 }), /additional properties/],
    ["a missing key", Response.json({}), /required property/],
    ["an undeclared status", Response.json({ status: "ok" }, { status: 201 }), /not declared/],
    ["an undeclared type", new Response("ok"), /text\/plain is not declared/],
    [
      "an error of another shape",
      Response.json({ error: "no" }, { status: 503 }),
      /must be object/,
    ],
  ])("%s", async (_, response, fault) => {
    await expect(description.check("GET", "/api/health", response)).rejects.toThrow(fault);
  });
});
