import fc from "fast-check";
import { beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { setSettings } from "@/lib/platform/settings/settings";
import { testSettings } from "@/test/database";
import { historyAfter, inTurn, openClient, question, tool } from "@/test/model-client";
import { chunk, startModelServer } from "@/test/model-server";
import { BlockAssembler } from "./block-assembler";

const CACHED = { cache_control: { type: "ephemeral" } };
const system = { role: "system", content: "Be brief." };
const open = (replies, given = {}) =>
  openClient(inTurn(...replies), { api: "anthropic", ...given });

beforeEach(() => setSettings(testSettings()));

describe("a request", () => {
  it("marks the tools, the prompt and the conversation for the cache", async () => {
    const { ask, requests } = await open([{ text: "Hi" }]);
    await ask({ messages: [system, question], tools: [tool] });
    await ask({ purpose: "summary" });
    expect(requests[0].anthropicBody).toEqual({
      model: "m",
      max_tokens: 32_000,
      tools: [{ name: "uc_a", description: "A", input_schema: tool.parameters, ...CACHED }],
      system: [{ type: "text", text: "Be brief.", ...CACHED }],
      messages: [{ role: "user", content: [{ type: "text", text: "Hi", ...CACHED }] }],
      stream: true,
    });
    expect(JSON.stringify(requests[1].anthropicBody)).not.toContain("cache_control");
  });

  it("has the connection's key, and nothing from the SDK's variables", async () => {
    const elsewhere = await startModelServer(() => ({ text: "Wrong" }));
    onTestFinished(elsewhere.close);
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv("ANTHROPIC_BASE_URL", elsewhere.url);
    vi.stubEnv("ANTHROPIC_API_KEY", "from-variable");
    vi.stubEnv("ANTHROPIC_AUTH_TOKEN", "from-variable");
    vi.stubEnv("ANTHROPIC_CUSTOM_HEADERS", "x-extra: from-variable");
    const { ask, requests } = await open([{ text: "Hi" }]);
    await ask();
    expect(requests[0]).toMatchObject({ purpose: "turn", headers: { "x-api-key": "sk-secret" } });
    expect(JSON.stringify(requests[0].headers)).not.toMatch(/from-variable|stainless|authoriz/);
  });

  it("finds the server whether or not its address ends in /v1", async () => {
    const server = await open([{ text: "Hi" }]);
    await (await open([], { base_url: `${new URL(server.url).origin}?region=eu` })).ask();
    expect(server.requests[0].url).toBe("/v1/messages?region=eu");
  });

  it("passes the address guard", async () => {
    const { ask, requests } = await open([{ text: "Hi" }]);
    setSettings(testSettings({ allowHosts: [] }));
    await expect(ask()).rejects.toMatchObject({ code: "address_blocked" });
    expect(requests).toEqual([]);
  });

  it("carries images", async () => {
    const { ask, requests } = await open([{ text: "A dot" }]);
    const imageUrls = new Map([["f", "data:image/png;base64,AAAA"]]);
    await ask({ messages: [{ role: "user", content: "", images: [{ id: "f" }] }], imageUrls });
    expect(requests[0].anthropicBody.messages[0].content).toEqual([
      { type: "image", source: { type: "base64", media_type: "image/png", data: "AAAA" } },
    ]);
  });

  it("asks for an output with its bounds in words, beside the configured effort", async () => {
    const { ask, requests } = await open([{ text: "{}" }], {
      extra_body: { output_config: { effort: "low" } },
    });
    const object = (days) => ({ type: "object", properties: { days }, required: ["days"] });
    await ask({ output: { name: "output", schema: object({ type: "integer", minimum: 1 }) } });
    await ask({ output: { name: "output", schema: object({ type: "object" }) } });
    const schema = {
      ...object({ type: "integer", description: "(minimum: 1)" }),
      additionalProperties: false,
    };
    expect(requests.map(({ anthropicBody }) => anthropicBody.output_config)).toEqual([
      { effort: "low", format: { type: "json_schema", schema } },
      { effort: "low" },
    ]);
  });

  it("is legal after blank messages and another server's call ids", async () => {
    const { ask, requests } = await open([{ text: "Hi" }]);
    const call = { id: "functions.uc_a:0", name: "uc_a", arguments: {} };
    const calling = historyAfter({
      message: { role: "assistant", content: "\n", tool_calls: [call] },
    });
    const blank = { role: "assistant", content: "", tool_calls: [] };
    await ask({ messages: [...calling, blank, { role: "user", content: " " }], tools: [tool] });
    const types = requests[0].anthropicBody.messages.map(({ content }) =>
      content.map(({ type }) => type),
    );
    expect(types).toEqual([["text"], ["tool_use"], ["tool_result", "text"]]);
  });
});

describe("thinking", () => {
  const calls = [
    { name: "uc_a", arguments: { a: 1 } },
    { name: "uc_a", arguments: "" },
  ];
  const thoughtful = { reasoning: "Let me think about it", text: "Looking.", calls };

  it("goes back signed and in its place", async () => {
    const { ask, requests } = await open([thoughtful, { text: "Done" }]);
    const reply = await ask({ tools: [tool] });
    expect(reply.message.content).toBe("Looking.");
    await ask({ messages: historyAfter(reply), tools: [tool] });
    expect(requests).toHaveLength(2);
    expect(requests[1].anthropicBody.messages[1].content).toMatchObject([
      { type: "thinking", thinking: "Let me think about it" },
      { type: "text", text: "Looking." },
      { type: "tool_use", input: { a: 1 } },
      { type: "tool_use", input: {} },
    ]);
  });

  it("is left out once the server finds that what came before it has changed", async () => {
    const { ask, requests } = await open([thoughtful, { text: "Done" }]);
    const messages = [system, ...historyAfter(await ask({ tools: [tool] }))];
    expect((await ask({ messages, tools: [tool] })).message.content).toBe("Done");
    expect(requests.map(({ refused }) => Boolean(refused))).toEqual([false, true, false]);
  });

  it("is not kept when the reply was cut off inside it", async () => {
    const { ask } = await open([{ reasoning: "Let me", finish: "length" }]);
    const { message, warnings } = await ask();
    expect([message.passthrough, warnings[0].code]).toEqual([undefined, "answer_cut"]);
  });
});

describe("a reply", () => {
  it("may be one plain body", async () => {
    const content = [
      { type: "redacted_thinking", data: "x" },
      { type: "text", text: "Hi" },
      { type: "tool_use", id: "c", name: "uc_a", input: { a: 1 } },
    ];
    const body = { content, stop_reason: "tool_use", usage: { input_tokens: 5, output_tokens: 2 } };
    expect(await (await open([{ status: 200, body }])).ask()).toMatchObject({
      message: {
        content: "Hi",
        tool_calls: [{ id: "c", arguments: { a: 1 } }],
        passthrough: { content_blocks: [content[0], content[1], { type: "tool_use" }] },
      },
      usage: { input_tokens: 5, output_tokens: 2 },
    });
  });

  const error = (type, message, details) => ({ type: "error", error: { type, message, details } });
  const capped = error("rate_limit_error", "Capped", {
    error_code: "enforced_spend_limit_reached",
  });
  it.each([
    [
      "model_error",
      3,
      "Overloaded",
      { status: 529, body: error("overloaded_error", "Overloaded") },
    ],
    ["model_error", 3, "Overloaded", { chunks: [error("overloaded_error", "Overloaded")] }],
    ["model_quota", 1, "Capped", { status: 429, body: capped }],
    ["model_error", 1, "scripted", { status: 404, body: error("not_found_error", "model: m") }],
    ["model_refused", 1, "refused", { text: "So", finish: "refusal" }],
    ["model_stream_broken", 3, "It had said: “So”", { chunks: [chunk({ content: "So" })] }],
    ["model_stream_broken", 3, "schema", { text: "{", finish: "schema_enforcement_failed" }],
  ])("fails as %s after %i requests, and says %j", async (code, count, words, reply) => {
    const { ask, requests } = await open([reply]);
    await expect(ask()).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
    expect(requests).toHaveLength(count);
  });

  it("of any events is read", () => {
    const any = fc.jsonValue({ maxDepth: 2 });
    const type = fc.constantFrom("text", "thinking", "tool_use");
    const part = fc.oneof(any, fc.record({ type, text: any, partial_json: any, input: any }));
    const event = fc.record({
      type: fc.constantFrom(
        "message_start",
        "content_block_start",
        "content_block_delta",
        "message_delta",
      ),
      index: fc.oneof(fc.nat(1), any),
      content_block: part,
      delta: part,
      message: any,
      usage: any,
    });
    const property = fc.property(fc.array(event), (events) => {
      let shown = "";
      const assembler = new BlockAssembler((text) => (shown += text));
      events.forEach((next) => assembler.add(next));
      return assembler.finish().text === shown;
    });
    fc.assert(property, { seed: 7, numRuns: 200 });
  });
});
