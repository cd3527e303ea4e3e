import { beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { setSettings } from "@/lib/platform/settings/settings";
import { DEFAULT_CONNECTION_OPTIONS } from "@/lib/projects/connection-schema";
import { testSettings } from "@/test/database";
import { startModelServer } from "@/test/model-server";
import { ServerModel } from "../client/server-model";

beforeEach(() => setSettings(testSettings()));

async function open(script, given = {}) {
  const server = await startModelServer(script);
  onTestFinished(server.close);
  const options = { ...DEFAULT_CONNECTION_OPTIONS, base_url: server.url, model: "m", ...given };
  const model = new ServerModel("Main", {
    options,
    secrets: { apiKey: null, headers: {} },
    trusted: false,
  });
  const ask = (request) =>
    model.complete(
      { purpose: "output", tools: [], ...request },
      { signal: new AbortController().signal },
    );
  return { ask, requests: server.requests };
}

describe("structured output", () => {
  const asking = (properties, required = []) => ({
    messages: [{ role: "user", content: "Answer in JSON." }],
    output: { name: "the answer", schema: { type: "object", properties, required } },
  });
  const flag = asking({ urgent: { type: "boolean" } });

  it("is asked for with a strict schema, whose optional fields are nullable", async () => {
    const { ask, requests } = await open(() => ({ text: "{}" }));
    const row = { type: "object", properties: { size: { type: "string", enum: ["S"] } } };
    const code = { type: "string", pattern: "[A-Z]", default: "A" };
    await ask(asking({ code, rows: { type: "array", items: row } }, ["rows"]));
    const closed = (properties) => ({
      type: "object",
      properties,
      required: Object.keys(properties),
      additionalProperties: false,
    });
    const schema = closed({
      code: { type: ["string", "null"], description: '(pattern: "[A-Z]", default: "A")' },
      rows: {
        type: "array",
        items: closed({ size: { anyOf: [{ type: "string", enum: ["S"] }, { type: "null" }] } }),
      },
    });
    expect(requests.map(({ body }) => body.response_format)).toEqual([
      { type: "json_schema", json_schema: { name: "the_answer", strict: true, schema } },
    ]);
  });

  it.each([{ type: "object" }, { type: "array" }, {}, { oneOf: [{ type: "string" }] }])(
    "is not strict with a field of %j",
    async (field) => {
      const { ask, requests } = await open(() => ({ text: "{}" }));
      const request = asking({ field });
      await ask(request);
      const { strict, schema } = requests[0].body.response_format.json_schema;
      expect([strict, schema]).toEqual([false, request.output.schema]);
    },
  );

  it.each([
    ["json_object", { type: "json_object" }],
    ["none", undefined],
  ])("follows a connection set to %s", async (mode, format) => {
    const { ask, requests } = await open(() => ({ text: "{}" }), { structured_output: mode });
    await ask(flag);
    expect(requests.map(({ body }) => body.response_format)).toEqual([format]);
  });

  it("steps down for as long as the server refuses it", async () => {
    const refusal = { status: 400, error: "This response_format type is unavailable now" };
    const { ask, requests } = await open(({ body }) =>
      body.response_format ? refusal : { text: "{}" },
    );
    await ask(flag);
    expect(requests.map(({ body }) => body.response_format)).toMatchObject([
      { json_schema: { strict: true } },
      { json_schema: { strict: false } },
      { type: "json_object" },
      undefined,
    ]);
  });
});
