import { randomInt } from "node:crypto";
import { StepError } from "@/lib/core/errors";
import { fence } from "@/lib/core/fence";
import { isJsonObject } from "@/lib/core/json";
import type { ModelMessage, ModelReply, ModelRequest, ToolSpec } from "@/lib/core/model";
import { readJsonReply } from "./read-json";

export type Ask = (request: ModelRequest) => Promise<ModelReply>;

const PARCEL = "P-42";
const QUESTION: ModelMessage = { role: "user", content: `Which shelf is parcel ${PARCEL} on?` };
const TOOL: ToolSpec = {
  name: "find_parcel",
  description: "Tells which shelf a parcel is on.",
  parameters: {
    type: "object",
    properties: { parcel_id: { type: "string" } },
    required: ["parcel_id"],
  },
};
const SCHEMA = {
  type: "object",
  properties: {
    parcel_id: { type: "string" },
    fragile: { type: "boolean" },
    owner_email: { type: "string" },
  },
  required: ["parcel_id", "fragile"],
};

/** Each check throws a `StepError` that says what happened in place of what it asked for. */
export async function checkToolCall(ask: Ask): Promise<ModelReply> {
  const reply = await ask({ purpose: "turn", messages: [QUESTION], tools: [TOOL] });
  const [call] = reply.message.tool_calls;
  if (!call)
    throw unexpected("no_tool_call", "The model answered without calling the tool.", reply);
  if (call.unusable) throw new StepError("invalid_arguments", call.unusable);
  if (call.name !== TOOL.name || typeof call.arguments.parcel_id !== "string") {
    const made = `${call.name} ${JSON.stringify(call.arguments)}`;
    throw new StepError("invalid_arguments", `The call does not fit the tool on offer: ${made}`);
  }
  return reply;
}

/** The shelf cannot be guessed, so an answer that names it has read the result. */
export async function checkToolResult(ask: Ask, { message }: ModelReply): Promise<void> {
  const shelf = String(randomInt(100, 1000));
  const content = fence(TOOL.name, JSON.stringify({ shelf }));
  const results = message.tool_calls.map(({ id }): ModelMessage => ({
    role: "tool",
    tool_call_id: id,
    content,
    failed: false,
  }));
  const reply = await ask({
    purpose: "turn",
    messages: [QUESTION, message, ...results],
    tools: [TOOL],
    facts: {
      request: QUESTION.content,
      results: message.tool_calls.map((call) => ({ call, value: { shelf }, failed: false })),
    },
  });
  if (reply.message.content.includes(shelf)) return;
  throw unexpected("result_ignored", "The answer does not use the tool's result.", reply);
}

export async function checkStructuredOutput(ask: Ask): Promise<void> {
  const instruction = `Answer with one JSON object that fits this JSON Schema:\n${JSON.stringify(SCHEMA)}`;
  const reply = await ask({
    purpose: "output",
    messages: [
      { role: "system", content: instruction },
      { role: "user", content: `Parcel ${PARCEL} is fragile.` },
    ],
    tools: [],
    output: { name: "parcel", schema: SCHEMA },
  });
  const read = readJsonReply(reply.message.content);
  if ("fault" in read) throw unexpected("invalid_output", read.fault, reply);
  const { parcel_id: parcel, fragile } = isJsonObject(read.value) ? read.value : {};
  if (typeof parcel === "string" && typeof fragile === "boolean") return;
  throw unexpected("invalid_output", "The JSON does not fit the schema.", reply);
}

function unexpected(code: string, fault: string, { message, warnings }: ModelReply): StepError {
  const text = message.content.trim();
  const parts = [
    fault,
    ...warnings.map((warning) => warning.message),
    text && `It said: “${text}”`,
  ];
  return new StepError(code, parts.filter(Boolean).join(" "));
}
