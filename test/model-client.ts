import { onTestFinished } from "vitest";
import { ServerModel } from "@/lib/ai/models/client/server-model";
import type { ModelMessage, ModelReply, ModelRequest, ToolSpec } from "@/lib/core/model";
import { DEFAULT_CONNECTION_OPTIONS } from "@/lib/projects/connection-schema";
import {
  startModelServer,
  type ModelServer,
  type Script,
  type ScriptedReply,
} from "./model-server";

export const question: ModelMessage = { role: "user", content: "Hi" };
export const tool: ToolSpec = {
  name: "uc_a",
  description: "A",
  parameters: { type: "object", properties: { a: { type: "number" } } },
};

/** Gives these replies in turn, and then the last again. */
export function inTurn(...replies: ScriptedReply[]): Script {
  return ({ index }) => replies[Math.min(index, replies.length - 1)]!;
}

/** The conversation after a reply's calls have run, as it is read back from a checkpoint. */
export function historyAfter({ message }: ModelReply): ModelMessage[] {
  const results = message.tool_calls.map(({ id }) => ({
    role: "tool",
    tool_call_id: id,
    content: "ok",
    failed: false,
  }));
  return JSON.parse(JSON.stringify([question, message, ...results]));
}

/** A scripted server and a client of it, which waits only milliseconds between attempts. */
export async function openClient(
  script: Script,
  given: object = {},
): Promise<ModelServer & { ask: (request?: Partial<ModelRequest>) => Promise<ModelReply> }> {
  const server = await startModelServer(script);
  onTestFinished(server.close);
  const options = { ...DEFAULT_CONNECTION_OPTIONS, base_url: server.url, model: "m", ...given };
  const connection = { options, secrets: { apiKey: "sk-secret", headers: {} }, trusted: false };
  const model = new ServerModel("Main", connection, { retries: { firstDelayMs: 1 } });
  const { signal } = new AbortController();
  return {
    ...server,
    ask: (request) =>
      model.complete({ purpose: "turn", messages: [question], tools: [], ...request }, { signal }),
  };
}
