import fc from "fast-check";
import { beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { setSettings } from "@/lib/platform/settings/settings";
import { DEFAULT_CONNECTION_OPTIONS } from "@/lib/projects/connection-schema";
import { testSettings } from "@/test/database";
import { fields } from "@/test/documents";
import { chunk, startModelServer } from "@/test/model-server";
import { ServerModel } from "../client/server-model";
import { ModelFailure } from "../protocol/failure";
import { EventAssembler } from "./event-assembler";

const retries = { firstDelayMs: 1, rateLimitMs: 2 };
const question = { role: "user", content: "Answer in JSON." };
const tool = { name: "uc_a", description: "A", parameters: fields({ "a?": "number" }) };
const resultFor = ({ id }) => ({ role: "tool", tool_call_id: id, content: "ok", failed: false });
const said = (text, more = {}) => ({
  type: "message",
  content: [{ type: "output_text", text }],
  ...more,
});
const completed = (output = []) => ({ type: "response.completed", response: { output } });

beforeEach(() => setSettings(testSettings()));

async function open(replies, given = {}) {
  const server = await startModelServer(({ index }) => replies[index] ?? replies.at(-1));
  onTestFinished(server.close);
  const base = {
    ...DEFAULT_CONNECTION_OPTIONS,
    api: "responses",
    base_url: server.url,
    model: "m",
  };
  const shown = [];
  // A new client for each request, and a history that has been through JSON, as after a restart.
  function ask(request = {}, changes = {}) {
    const options = { ...base, ...given, ...changes };
    const connection = { options, secrets: { apiKey: "sk-secret", headers: {} }, trusted: false };
    return new ServerModel("Main", connection, { retries }).complete(
      JSON.parse(JSON.stringify({ purpose: "turn", messages: [question], tools: [], ...request })),
      { signal: new AbortController().signal, onText: (text) => shown.push(text) },
    );
  }
  async function askTwice(changes = {}) {
    const { message } = await ask({ tools: [tool] });
    await ask(
      { messages: [question, message, ...message.tool_calls.map(resultFor), question] },
      changes,
    );
    return server.requests.at(-1);
  }
  return { ask, askTwice, shown, requests: server.requests };
}

describe("a request", () => {
  it("stores nothing, and has flat tools that are not strict", async () => {
    const { ask, requests } = await open([{ text: "Hi" }], { max_tokens: 99 });
    await ask({ tools: [tool] });
    expect(requests[0]).toMatchObject({ url: "/v1/responses", purpose: "turn" });
    expect(requests[0].responsesBody).toEqual({
      model: "m",
      input: [{ type: "message", ...question }],
      tools: [{ type: "function", ...tool, strict: false }],
      stream: true,
      store: false,
      include: ["reasoning.encrypted_content"],
      max_output_tokens: 99,
    });
  });

  it("asks for output in text.format, beside the configured text options, and steps down", async () => {
    const refusal = { status: 400, error: "Invalid parameter: 'text.format'." };
    const { ask, requests } = await open([refusal, refusal, { text: "{}" }], {
      extra_body: { text: { verbosity: "low" } },
    });
    await ask({ output: { name: "output", schema: tool.parameters } });
    expect(requests.map((request) => request.responsesBody.text)).toMatchObject([
      { verbosity: "low", format: { type: "json_schema", name: "output", strict: true } },
      { format: { strict: false } },
      { format: { type: "json_object" } },
    ]);
  });

  it("sends the key in the header that the connection names, and no bearer token", async () => {
    const { ask, requests } = await open([{ text: "Hi" }], { api_key_header: "api-key" });
    await ask();
    expect(requests[0].headers["api-key"]).toBe("sk-secret");
    expect(requests[0].headers.authorization).toBeUndefined();
  });
});

describe("the history", () => {
  const calls = [
    { name: "uc_a", arguments: { a: 1 }, id: "same" },
    { name: "no such", arguments: '{"a":', id: "same" },
  ];
  const thoughtful = [{ reasoning: "Let me see", text: "One moment.", calls }, { text: "Done" }];
  const typesIn = ({ responsesBody }) => responsesBody.input.slice(1, -1).map(({ type }) => type);

  it("gives reasoning back unchanged and in its place, with calls made legal", async () => {
    const request = await (await open(thoughtful)).askTwice();
    expect(request.responsesBody.input.slice(1, 5)).toMatchObject([
      {
        type: "reasoning",
        encrypted_content: expect.any(String),
        summary: [{ text: "Let me see" }],
      },
      { type: "message", content: [{ text: "One moment." }] },
      { type: "function_call", call_id: "same", arguments: '{"a":1}' },
      { type: "function_call", name: "no_such", arguments: "{}" },
    ]);
  });

  it("leaves out reasoning that the server would not encrypt", async () => {
    const refusal = { status: 400, error: "Encrypted content is not supported with this model." };
    const request = await (await open([refusal, ...thoughtful])).askTwice();
    expect(typesIn(request).slice(0, 2)).toEqual(["message", "function_call"]);
  });

  it("leaves out reasoning that nothing followed", async () => {
    const request = await (await open([{ reasoning: "Hm", finish: "length" }])).askTwice();
    expect(typesIn(request)).toEqual([]);
  });

  it("keeps a message's phase", async () => {
    const output = [
      said("Looking.", { phase: "commentary" }),
      said("Hi", { phase: "final_answer" }),
    ];
    const { responsesBody } = await (await open([{ chunks: [completed(output)] }])).askTwice();
    expect(responsesBody.input.slice(1, 3)).toMatchObject([
      { phase: "commentary" },
      { content: "Hi" },
    ]);
  });

  it("survives a change of API", async () => {
    const { body } = await (await open(thoughtful)).askTwice({ api: "chat" });
    expect(Object.keys(body.messages[1])).toEqual(["role", "content", "tool_calls"]);
  });
});

describe("a reply", () => {
  it("is streamed, counted and priced", async () => {
    const text = "An answer in several pieces";
    const { ask, shown } = await open([{ text, usage: { input: 1000, output: 7 } }], {
      input_price_per_million: 2,
    });
    expect(await ask()).toEqual({
      message: { role: "assistant", content: text, tool_calls: [] },
      usage: { input_tokens: 1000, output_tokens: 7, cost: 0.002 },
      warnings: [],
    });
    expect(shown).toEqual(["An answe", "r in sev", "eral pie", "ces"]);
  });

  const call = { type: "function_call", call_id: "c", name: "uc_a", arguments: '{"a":1}' };
  const deltas = [
    { type: "response.output_text.delta", item_id: "m", delta: "Hi" },
    { type: "response.output_item.added", item: { ...call, id: "f", arguments: "" } },
    { type: "response.function_call_arguments.delta", item_id: "f", delta: call.arguments },
  ];
  it.each([
    ["one plain body", { status: 200, body: { error: null, output: [said("Hi"), call] } }],
    ["only its closing event, held open", { chunks: [completed([said("Hi"), call])], end: "hang" }],
    ["only deltas", { chunks: [...deltas, completed(), completed()] }],
  ])("may be %s", async (_name, reply) => {
    expect((await (await open([reply])).ask()).message).toEqual({
      role: "assistant",
      content: "Hi",
      tool_calls: [{ id: "c", name: "uc_a", arguments: { a: 1 } }],
    });
  });

  it("that is incomplete warns of its text, and never runs its last call", async () => {
    const { ask } = await open([
      { text: "Once", finish: "length" },
      { calls: [{ name: "uc_a" }], finish: "length" },
    ]);
    expect((await ask()).warnings).toMatchObject([{ code: "answer_cut" }]);
    expect((await ask()).message.tool_calls[0].unusable).toContain("cut off");
  });

  const unexplained = { type: "response.failed", response: { error: null } };
  const failed = (code, message) => ({
    chunks: [{ type: "response.failed", response: { error: { code, message } } }],
  });
  it.each([
    ["model_error", 3, "Oops", failed("server_error", "Oops")],
    ["model_error", 1, "Not that", failed("invalid_prompt", "Not that")],
    ["model_rate_limited", 3, "Slow", failed("rate_limit_exceeded", "Slow")],
    ["model_error", 3, "no reason", { chunks: [unexplained] }],
    [
      "context_overflow",
      1,
      "The real cause",
      {
        chunks: [
          unexplained,
          { type: "error", error: { code: "context_length_exceeded", message: "The real cause" } },
        ],
      },
    ],
    ["context_overflow", 1, "Big", failed("context_length_exceeded", "Big")],
    [
      "model_quota",
      1,
      "Pay",
      { chunks: [{ type: "error", code: "insufficient_quota", message: "Pay" }] },
    ],
    ["model_refused", 1, "I cannot", { chunks: [chunk({ refusal: "I cannot" }, "stop")] }],
    ["content_filtered", 1, "filter", { text: "So", finish: "content_filter" }],
    ["model_stream_broken", 3, "It had said: “So”", { chunks: [chunk({ content: "So" })] }],
    ["model_error", 1, "base_url and api", { status: 200, body: { choices: [] } }],
  ])("fails as %s after %i requests, and says %j", async (code, count, words, reply) => {
    const { ask, requests } = await open([reply]);
    await expect(ask()).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
    expect(requests).toHaveLength(count);
  });

  it("of any events is read, or fails by name", () => {
    const any = fc.jsonValue({ maxDepth: 2 });
    const item = fc.record({
      type: fc.constantFrom("message", "reasoning", "function_call"),
      content: any,
      arguments: any,
    });
    const types =
      "output_item.added output_text.delta function_call_arguments.delta completed failed";
    const event = fc.record({
      type: fc.constantFrom(...types.split(" ").map((type) => `response.${type}`)),
      output_index: any,
      delta: any,
      item: fc.oneof(any, item),
      response: fc.oneof(any, fc.record({ output: fc.array(item), usage: any, error: any })),
    });
    const property = fc.property(fc.array(event), (events) => {
      const assembler = new EventAssembler(() => {});
      try {
        events.forEach((next) => assembler.add(next));
        return typeof assembler.finish().text === "string";
      } catch (error) {
        return error instanceof ModelFailure;
      }
    });
    fc.assert(property, { seed: 7, numRuns: 200 });
  });
});
