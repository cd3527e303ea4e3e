import { expect, it, onTestFinished } from "vitest";
import { startModelServer } from "./model-server";

const user = { role: "user", content: "Hi" };
const result = { role: "tool", tool_call_id: "c", content: "ok" };
const calling = (text) => ({
  role: "assistant",
  content: null,
  tool_calls: [{ id: "c", type: "function", function: { name: "a", arguments: text } }],
});

it.each([
  [200, { messages: [user, calling("{}"), result] }],
  [400, { tools: [] }],
  [400, { tool_choice: "auto" }],
  [400, { tools: [{ type: "function", function: { name: "a.b" } }] }],
  [400, { messages: [user, result] }],
  [400, { messages: [user, calling("{}"), user, result] }],
  [400, { messages: [user, calling(""), result] }],
  [400, { messages: [user, calling("{}"), result, calling("{}"), result] }],
])("answers %i to %j", async (status, fields) => {
  const server = await startModelServer(() => ({ text: "Hello" }));
  onTestFinished(server.close);
  const body = JSON.stringify({ model: "m", messages: [user], ...fields });
  const response = await fetch(`${server.url}/chat/completions`, { method: "POST", body });
  expect(response.status).toBe(status);
});

const called = { type: "function_call", call_id: "c", name: "a", arguments: "{}" };
const returned = { type: "function_call_output", call_id: "c", output: "ok" };

it.each([
  [200, { input: [user, called, returned] }],
  [400, { max_tokens: 5 }],
  [400, { tools: [{ type: "function", function: { name: "a" } }] }],
  [400, { input: [user, called] }],
  [400, { input: [user, { type: "reasoning", id: "r", summary: [] }, called, returned] }],
  [400, { input: [user, { ...called, id: "f_after_r" }, returned] }],
  [400, { text: { format: { type: "json_object" } } }],
  [
    400,
    {
      text: {
        format: { type: "json_schema", name: "a", strict: true, schema: { type: "object" } },
      },
    },
  ],
])("answers %i to %j on the Responses API", async (status, fields) => {
  const server = await startModelServer(() => ({ text: "Hello" }));
  onTestFinished(server.close);
  const body = JSON.stringify({ model: "m", input: [user], ...fields });
  expect((await fetch(`${server.url}/responses`, { method: "POST", body })).status).toBe(status);
});

const says = (...content) => ({ role: "user", content });
const text = { type: "text", text: "Hi" };
const use = { type: "tool_use", id: "c", name: "a", input: {} };
const outcome = { type: "tool_result", tool_use_id: "c", content: "ok" };
const after = (...content) => [says(text), { role: "assistant", content }, says(outcome)];
const bounded = { type: "object", additionalProperties: false, minimum: 1 };

it.each([
  [200, { messages: after(use) }],
  [400, { max_tokens: undefined }],
  [400, { stream_options: {} }],
  [400, { messages: [{ role: "system", content: [text] }, says(text)] }],
  [400, { messages: [says({ type: "text", text: " " })] }],
  [400, { messages: after(text) }],
  [400, { messages: after({ type: "thinking", thinking: "Hm", signature: "made up" }, use) }],
  [400, { output_config: { format: { type: "json_schema", schema: bounded } } }],
])("answers %i to %j on the Messages API", async (status, fields) => {
  const server = await startModelServer(() => ({ text: "Hello" }));
  onTestFinished(server.close);
  const body = JSON.stringify({ model: "m", max_tokens: 9, messages: [says(text)], ...fields });
  const request = { method: "POST", body, headers: { "anthropic-version": "2023-06-01" } };
  expect((await fetch(`${server.url}/messages`, request)).status).toBe(status);
});
