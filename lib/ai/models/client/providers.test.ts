import { beforeEach, describe, expect, it } from "vitest";
import { setSettings } from "@/lib/platform/settings/settings";
import { testSettings } from "@/test/database";
import { historyAfter, inTurn, openClient, tool } from "@/test/model-client";
import { chunk } from "@/test/model-server";
import { httpFailure } from "../protocol/failure";
import { Retries, RETRY_POLICY } from "./retries";

const APIS = ["chat", "responses", "anthropic"];
const call = { id: "c", function: { name: "uc_a", arguments: "{}" } };
const signed = { type: "reasoning.text", text: "Hm", signature: "sealed" };
/** A call, after reasoning that each API signs in its own way. */
const reasoned = {
  chunks: [
    chunk({ reasoning_content: "Hm", reasoning_details: [signed] }),
    chunk({ tool_calls: [call] }, "tool_calls"),
  ],
};
const sent = ({ anthropicBody, responsesBody, body }) => anthropicBody ?? responsesBody ?? body;
const failureOf = (status, error, headers = {}) =>
  httpFailure(status, JSON.stringify({ error }), new Headers(headers));

beforeEach(() => setSettings(testSettings()));

describe.each(APIS)("on the %s API", (api) => {
  it("withdrawn tools stay, and are forbidden, only beside signed reasoning", async () => {
    const script = inTurn(reasoned, { text: "Done" }, { calls: [{ name: "uc_a" }] });
    const { ask, requests } = await openClient(script, { api });
    for (let round = 0; round < 2; round += 1) {
      const messages = historyAfter(await ask({ tools: [tool] }));
      await ask({ messages, withdrawnTools: [tool] });
    }
    expect(requests.map(({ body }) => [body.tools?.length, body.tool_choice])).toEqual([
      [1, undefined],
      [1, "none"],
      [1, undefined],
      [undefined, undefined],
    ]);
  });

  it.each(APIS)("reasoning does not reach another server's %s API", async (otherApi) => {
    const first = await openClient(() => reasoned, { api });
    const other = await openClient(() => ({ text: "Done" }), { api: otherApi });
    const messages = historyAfter(await first.ask({ tools: [tool] }));
    expect(JSON.stringify(messages)).toContain("Hm");
    await other.ask({ messages, tools: [tool] });
    expect(other.requests).toMatchObject([{ toolResults: ["ok"] }]);
    expect(JSON.stringify(sent(other.requests[0]))).not.toMatch(/Hm|sealed|author/);
  });

  it.each([
    [{}, 100 * 2 + 800 * 2 + 100 * 2.5],
    [{ cached_input_price_per_million: 0.2, cache_write_price_per_million: 4 }, 200 + 160 + 400],
  ])("cached tokens are priced with %j", async (prices, millionths) => {
    const usage = { input: 1000, cached: 800, written: 100, output: 0 };
    const options = { api, input_price_per_million: 2, ...prices };
    expect(await (await openClient(() => ({ text: "Hi", usage }), options)).ask()).toMatchObject({
      usage: { input_tokens: 1000, cost: millionths / 1e6 },
      cached_tokens: 800,
    });
  });

  it("a rate limit is waited out, however many attempts that takes", async () => {
    const limited = { status: 429, headers: { "retry-after-ms": "1" } };
    const { ask } = await openClient(({ index }) => (index < 6 ? limited : { text: "Hi" }), {
      api,
    });
    expect((await ask()).message.content).toBe("Hi");
  });
});

it("merges the pieces of OpenRouter's reasoning before they go back", async () => {
  const text = (more) => ({ type: "reasoning.text", index: 0, ...more });
  const encrypted = { type: "reasoning.encrypted", data: "x", index: 0 };
  const pieces = [
    text({ text: "Let", format: "f", signature: null }),
    text({ text: " me", format: null }),
    text({ signature: "one" }),
    text({ text: "Again", signature: "two" }),
    encrypted,
    encrypted,
  ];
  const chunks = pieces.map((piece) => chunk({ reasoning_details: [piece] }));
  const { ask, requests } = await openClient(() => ({
    chunks: [...chunks, chunk({ tool_calls: [call] }, "stop")],
  }));
  await ask({ messages: historyAfter(await ask()) });
  expect(requests[1].body.messages[1].reasoning_details).toEqual([
    text({ text: "Let me", format: "f", signature: "one" }),
    text({ text: "Again", signature: "two" }),
    encrypted,
    encrypted,
  ]);
});

it.each([
  ["Function call is missing a thought_signature in functionCall parts.", "skip_thought_signature"],
  ["The `reasoning_content` in the thinking mode must be passed back.", '"reasoning_content":""'],
])("fills in for another model's calls after %j", async (error, placeholder) => {
  const { ask, requests } = await openClient(({ body }) =>
    JSON.stringify(body).includes(placeholder) ? { text: "Done" } : { status: 400, error },
  );
  const tool_calls = [{ id: "c", name: "uc_a", arguments: {} }];
  const messages = historyAfter({ message: { role: "assistant", content: "", tool_calls } });
  await ask({ messages });
  await ask({ messages });
  expect(requests).toHaveLength(3);
});

it("asks again after Gemini's malformed call", async () => {
  const malformed = { finish: "function_call_filter: MALFORMED_FUNCTION_CALL" };
  const { ask } = await openClient(inTurn(malformed, { text: "Hi" }));
  expect((await ask()).message.content).toBe("Hi");
});

it.each([
  [404, 'model "qwen" not found, try pulling it first'],
  [404, "The model `qwen` does not exist or you do not have access to it."],
  [400, "qwen is not a valid model ID"],
])("lists the server's models, nearest first, after %i %j", async (status, error) => {
  const { ask, models, listings } = await openClient(() => ({ status, error }), { model: "qwen" });
  models.push({ id: "qwen3" }, { id: "a-long-sk-secret" });
  await expect(ask()).rejects.toThrow(
    ". The server lists these models: qwen3, scripted, a-long-[redacted].",
  );
  expect(listings).toMatchObject([{ authorization: "Bearer sk-secret" }]);
});

describe("an error body", () => {
  const raw = JSON.stringify({ error: { message: "prompt is too long: 9 tokens" } });
  const daily = { violations: [{ quotaId: "GenerateRequestsPerDayPerProjectPerModel" }] };
  it.each([
    ["context_overflow", 400, { message: "Provider returned error", metadata: { raw } }],
    ["context_overflow", 400, { message: "prompt too long; exceeded max context length by 4" }],
    ["context_overflow", 400, { message: "the input length exceeds the context length" }],
    ["model_quota", 429, { message: "You exceeded your quota", details: [daily] }],
    ["model_quota", 400, { message: "You have reached your specified API usage limits." }],
  ])("means %s with %i %j", (code, status, error) => {
    expect(failureOf(status, error).code).toBe(code);
  });

  it("with status 402 is a rate limit if it names a wait", () => {
    expect(failureOf(402, { message: "In flight" }, { "retry-after": "2" })).toMatchObject({
      code: "model_rate_limited",
      facts: { retry: true, status: 402 },
    });
  });

  it("gives the cause that OpenRouter was told", () => {
    expect(failureOf(400, { message: "Provider returned error", metadata: { raw } }).detail).toBe(
      "Provider returned error: prompt is too long: 9 tokens",
    );
  });

  it.each([
    [34_500, { message: "Quota", details: [{}, { retryDelay: "34.5s" }] }, {}],
    [20_000, { message: "Please retry after 20 seconds." }, {}],
    [250, { message: "Please try again in 250ms." }, {}],
    [7000, { message: "Please try again in 250ms." }, { "retry-after": "7" }],
  ])("asks for a wait of %i ms with %j and %j", (wait, error, headers) => {
    expect(failureOf(429, error, headers).facts.retryAfterMs).toBe(wait);
  });
});

describe("the waits for a rate limit", () => {
  function waits(headers) {
    const retries = new Retries(RETRY_POLICY);
    const next = () => retries.delayAfter(failureOf(429, { message: "Slow" }, headers));
    const delays = [];
    for (let delay = next(); delay !== null; delay = next()) delays.push(delay);
    return delays;
  }

  it("grow, differ between requests, and come to two minutes", () => {
    const delays = waits();
    expect(delays.reduce((sum, delay) => sum + delay)).toBeCloseTo(120_000);
    expect(delays[3]).toBeGreaterThan(delays[0] * 5);
    expect(waits()).not.toEqual(delays);
  });

  it.each([
    [45, 3],
    [300, 1],
    [3600, 0],
  ])("are never shorter than the %i s that the server asks for", (seconds, count) => {
    const delays = waits({ "retry-after": String(seconds) });
    expect(delays.map((delay) => delay >= seconds * 1000)).toEqual(Array(count).fill(true));
    expect(new Set(delays).size).toBe(count);
  });
});
