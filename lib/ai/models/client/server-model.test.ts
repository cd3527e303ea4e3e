import { beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { DEFAULT_LIMITS } from "@/lib/core/limits";
import { setSettings } from "@/lib/platform/settings/settings";
import { DEFAULT_CONNECTION_OPTIONS } from "@/lib/projects/connection-schema";
import { testSettings } from "@/test/database";
import { chunk, startModelServer } from "@/test/model-server";
import { ServerModel } from "./server-model";

const QUICK = { attempts: 3, firstDelayMs: 1, longestDelayMs: 20, rateLimitMs: 20 };
const question = { role: "user", content: "Hi" };
const tool = (properties) => ({
  name: "uc_a",
  description: "A",
  parameters: { type: "object", properties },
});
const resultFor = ({ id }) => ({ role: "tool", tool_call_id: id, content: "ok", failed: false });
const inTurn =
  (...replies) =>
  ({ index }) =>
    replies[index] ?? replies.at(-1);

beforeEach(() => setSettings(testSettings()));

async function open(script, given = {}, policy = QUICK) {
  const server = await startModelServer(script);
  onTestFinished(server.close);
  const options = { ...DEFAULT_CONNECTION_OPTIONS, base_url: server.url, model: "m", ...given };
  const secrets = { apiKey: "sk-secret", headers: { "X-Team": "team-secret" } };
  const model = new ServerModel("Main", { options, secrets, trusted: false }, { retries: policy });
  const controller = new AbortController();
  const shown = [];
  const ask = (request = {}) =>
    model.complete(
      { purpose: "turn", messages: [question], tools: [], ...request },
      {
        signal: controller.signal,
        onText: (text, offset) =>
          offset === 0 ? shown.splice(0, Infinity, text) : shown.push(text),
      },
    );
  return { ask, shown, controller, requests: server.requests };
}

describe("a request", () => {
  it("holds only what is configured, and says what it is for", async () => {
    const { ask, requests } = await open(() => ({ text: "Hi" }), {
      extra_body: { tool_choice: "auto", seed: 1 },
    });
    await ask({ purpose: "summary" });
    expect(requests[0].body).toEqual({
      model: "m",
      messages: [question],
      stream: true,
      stream_options: { include_usage: true },
      seed: 1,
    });
    expect(requests[0]).toMatchObject({ purpose: "summary", headers: { "x-team": "team-secret" } });
  });

  it("moves a pattern without anchors into the description", async () => {
    const { ask, requests } = await open(() => ({ text: "Hi" }));
    await ask({
      tools: [tool({ pattern: { type: "string", pattern: "[a-z]+" }, b: { pattern: "^b$" } })],
    });
    expect(requests[0].body.tools[0].function.parameters.properties).toEqual({
      pattern: { type: "string", description: '(pattern: "[a-z]+")' },
      b: { pattern: "^b$" },
    });
  });

  it.each([
    { status: 400, error: "function_declarations[0].parameters.properties: empty" },
    { status: 500, error: "JSON schema conversion failed" },
  ])("is sent again with plain schemas after $error", async (refusal) => {
    const { ask, requests } = await open(inTurn(refusal, { text: "Hi" }));
    await ask({ tools: [tool({})] });
    expect(requests[1].body.tools[0].function).toEqual({ name: "uc_a", description: "A" });
  });

  it("learns which name the server has for the length limit", async () => {
    const refusal = { status: 400, error: "Use 'max_completion_tokens' instead." };
    const { ask, requests } = await open(
      ({ body }) => (body.max_tokens ? refusal : { text: "Hi" }),
      { max_tokens: 9 },
    );
    await ask();
    await ask();
    expect(requests.map(({ body }) => body.max_completion_tokens)).toEqual([undefined, 9, 9]);
  });

  it("gives opaque fields back, also from a stored history", async () => {
    const extra = { google: { thought_signature: "abc" } };
    const call = { id: "c", function: { name: "uc_a", arguments: { a: 1 } }, extra_content: extra };
    const chunks = [
      chunk({ reasoning_content: "Let " }),
      chunk({ reasoning_content: "me" }),
      chunk({ tool_calls: [call] }, "stop"),
    ];
    const { ask, requests } = await open(inTurn({ chunks }, { text: "Done" }));
    const message = JSON.parse(JSON.stringify((await ask()).message));
    await ask({ messages: [question, message, resultFor(call)] });
    expect(requests[1].body.messages[1]).toMatchObject({
      reasoning_content: "Let me",
      tool_calls: [{ id: "c", extra_content: extra, function: { arguments: '{"a":1}' } }],
    });
  });

  it("has a legal history whatever calls the model made", async () => {
    const calls = [
      { id: "same", name: "no such.tool", arguments: '{"a":' },
      { id: "same", name: "uc_a", arguments: "" },
      { id: "x".repeat(41), name: "uc_a", arguments: "[1]" },
      { id: "", name: "uc_a", arguments: '```json\n{"a":1}\n```' },
    ];
    const { ask, requests } = await open(() => ({ calls }));
    const messages = [question];
    for (let turn = 0; turn < 3; turn += 1) {
      const { message } = await ask({ messages });
      messages.push(message, ...message.tool_calls.map(resultFor));
    }
    const read = messages[1].tool_calls.map((call) => [call.arguments, Boolean(call.unusable)]);
    expect(read).toEqual([
      [{}, true],
      [{}, false],
      [{}, true],
      [{ a: 1 }, false],
    ]);
    expect(requests.map(({ refused }) => refused)).toEqual([null, null, null]);
  });
});

describe("a reply", () => {
  it("is streamed, counted and priced", async () => {
    const text = "An answer in several pieces 😀";
    const prices = { input_price_per_million: 2, output_price_per_million: 10 };
    const { ask, shown } = await open(
      () => ({ text, usage: { input: 1000, output: 100 } }),
      prices,
    );
    expect(await ask()).toEqual({
      message: { role: "assistant", content: text, tool_calls: [] },
      usage: { input_tokens: 1000, output_tokens: 100, cost: 0.003 },
      warnings: [],
    });
    expect(shown.length).toBeGreaterThan(1);
    expect(shown.join("")).toBe(text);
  });

  it("may be one plain body", async () => {
    const call = { function: { name: "uc_a" } };
    const choice = { message: { content: "<think>Hm</think>Hi", tool_calls: [call, call] } };
    const usage = { prompt_tokens: 5, completion_tokens: 2, total_tokens: 20 };
    const reply = await (
      await open(() => ({ status: 200, body: { choices: [choice], usage } }))
    ).ask();
    expect(reply.message).toMatchObject({
      content: "Hi",
      tool_calls: [{ name: "uc_a" }, { name: "uc_a" }],
    });
    expect(reply.usage).toEqual({ input_tokens: 5, output_tokens: 15, cost: null });
  });

  it.each([
    [
      "held open after its end",
      { chunks: [chunk({ content: "Hi" }, "stop"), "data: [DONE]\n\n"], end: "hang" },
    ],
    [
      "dropped after its finish reason",
      { chunks: [chunk({ content: "Hi" }, "stop")], end: "drop" },
    ],
    [
      "without its last blank line",
      {
        chunks: [": wait\r\n\r\n", `data:${JSON.stringify(chunk({ content: "Hi" }, "stop"))}`],
        end: "close",
      },
    ],
  ])("counts when %s", async (_name, reply) => {
    const { ask, requests } = await open(() => reply);
    expect((await ask()).message.content).toBe("Hi");
    expect(requests).toHaveLength(1);
  });

  it("cut by length warns of its text, and never runs its last call", async () => {
    const calls = [{ name: "uc_a" }, { name: "uc_b", arguments: "" }];
    const { ask } = await open(
      inTurn({ text: "Once", finish: "length" }, { calls, finish: "length" }),
    );
    expect((await ask()).warnings).toMatchObject([{ code: "answer_cut" }]);
    expect((await ask()).message.tool_calls.map((call) => Boolean(call.unusable))).toEqual([
      false,
      true,
    ]);
  });

  it("that never stops is hung up on", async () => {
    setSettings(testSettings({ limits: { ...DEFAULT_LIMITS, payloadBytes: 10_000 } }));
    function* endless() {
      for (;;) yield chunk({ content: "more ".repeat(20) });
    }
    const { ask, requests } = await open(() => ({ chunks: endless() }));
    await expect(ask()).rejects.toMatchObject({ code: "model_reply_too_large" });
    await requests[0].closed;
    expect(requests).toMatchObject([{ aborted: true }]);
  });
});

describe("a failure", () => {
  const coded = (status, error) => ({ status, body: { error } });
  it.each([
    ["model_auth", 1, "Wrong key", { status: 401, error: "Wrong key" }],
    ["model_quota", 1, "Pay", coded(429, { code: "insufficient_quota", message: "Pay" })],
    [
      "model_rate_limited",
      1,
      "asked to wait 9999 s",
      { status: 429, error: "Slow", headers: { "retry-after": "9999" } },
    ],
    ["model_error", 3, "Bad gateway", { status: 502, body: "<h1>Bad gateway</h1>" }],
    ["model_error", 3, "Request timed out", { status: 408, error: "Request timed out" }],
    ["model_error", 1, "In a list", { status: 400, body: [{ error: { message: "In a list" } }] }],
    ["model_error", 1, "Bare", { status: 404, body: { object: "error", message: "Bare" } }],
    ["model_error", 1, "base_url", { status: 200, body: "<html>Welcome</html>" }],
    ["model_error", 3, "Busy", { chunks: [{ error: { code: 503, message: "Busy" } }] }],
    [
      "context_overflow",
      1,
      "Big",
      coded(400, { type: "exceed_context_size_error", message: "Big" }),
    ],
    ["context_overflow", 1, "too long", { status: 500, error: "prompt is too long" }],
    ["content_filtered", 1, "filter", { text: "So", finish: "content_filter" }],
    ["model_refused", 1, "I cannot", { chunks: [chunk({ refusal: "I cannot" }, "stop")] }],
    [
      "model_stream_broken",
      3,
      "finish reason",
      { chunks: [chunk({ content: "So" })], end: "close" },
    ],
    ["model_stream_broken", 3, "closed", { chunks: [chunk({ content: "So" })], end: "drop" }],
    ["model_stream_broken", 3, "not JSON", { chunks: ["data: {oops\n\n"] }],
    [
      "model_unreachable",
      6,
      "redirected",
      { status: 307, headers: { location: "/v1/chat/completions" } },
    ],
  ])("is %s after %i requests, and says %j", async (code, count, said, reply) => {
    const { ask, requests } = await open(() => reply);
    await expect(ask()).rejects.toMatchObject({ code, message: expect.stringContaining(said) });
    expect(requests).toHaveLength(count);
  });

  it("never quotes the key or a header's value", async () => {
    const { ask } = await open(({ headers }) => ({ status: 401, error: JSON.stringify(headers) }));
    const { message } = await ask().catch((error) => error);
    expect(message).toContain("Bearer [redacted]");
    expect(message).not.toContain("secret");
  });

  it("that passes is retried, and its text starts again", async () => {
    const broken = { chunks: [chunk({ content: "Uno, d" })], end: "close" };
    const { ask, shown } = await open(inTurn(broken, { status: 503 }, { text: "One two three" }));
    expect((await ask()).message.content).toBe("One two three");
    expect(shown.join("")).toBe("One two three");
  });

  it.each([
    ["before", () => new Promise(() => {})],
    ["after", () => ({ chunks: [chunk({ content: "So" })], end: "hang" })],
  ])("is a stall when the server goes silent %s its headers", async (_when, script) => {
    const { ask } = await open(script, { idle_timeout_seconds: 0.1 });
    await expect(ask()).rejects.toMatchObject({ code: "model_stalled" });
  });
});

describe("an abort", () => {
  const reason = new Error("cancelled");

  it("hangs up and throws its reason", async () => {
    const { ask, controller, requests, shown } = await open(() => ({
      chunks: [chunk({ content: "So" })],
      end: "hang",
    }));
    const reply = ask();
    await expect.poll(() => shown).toEqual(["So"]);
    controller.abort(reason);
    await expect(reply).rejects.toBe(reason);
    await requests[0].closed;
    expect(requests[0].aborted).toBe(true);
  });

  it("ends the wait that Retry-After asked for", async () => {
    const busy = { status: 429, headers: { "retry-after": "600" } };
    const { ask, controller, requests } = await open(
      () => busy,
      {},
      { ...QUICK, rateLimitMs: 600_000 },
    );
    const reply = ask();
    await expect.poll(() => requests).toHaveLength(1);
    controller.abort(reason);
    await expect(reply).rejects.toBe(reason);
    expect(requests).toHaveLength(1);
  });
});
