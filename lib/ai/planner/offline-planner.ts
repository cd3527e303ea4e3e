import { randomUUID } from "node:crypto";
import type { Citation } from "@/lib/core/citation-views";
import type { Model, ModelRequest, RequestFacts, ToolCall } from "@/lib/core/model";
import { describeMemory, describeOffer, describeResult } from "./answer";
import { describePassage } from "./knowledge";
import { labelFor } from "./label";
import { fillOutput } from "./output";
import { plan } from "./plan";
import { preferencesIn } from "./preferences";
import { readRequest } from "./request";
import { profileOf } from "./tool-profile";

/** Stands in for a model with word matching. It reads a request's facts, and not its prompts. */
export function offlinePlanner(projectId: string, clock: () => Date = () => new Date()): Model {
  return {
    complete: async (request, { signal, onText }) => {
      signal.throwIfAborted();
      const reply = await replyTo(request, labelFor(projectId), clock());
      const [content, calls] = typeof reply === "string" ? [reply, []] : ["", reply];
      if (content) onText?.(content, 0);
      return {
        message: { role: "assistant", content, tool_calls: calls },
        usage: { input_tokens: 0, output_tokens: 0, cost: null },
        warnings: [],
      };
    },
  };
}

/** Text, or calls. */
type Reply = string | ToolCall[];

async function replyTo(request: ModelRequest, label: string, now: Date): Promise<Reply> {
  // A test of the connection sends a bare question.
  const given = request.facts ?? { request: request.messages.at(-1)?.content ?? "" };
  const results = given.results?.filter(
    ({ call }) => !given.gapTool || call.name !== given.gapTool,
  );
  const mayReport = request.tools.length > 0 && results?.length === given.results?.length;
  const facts = { ...given, results, gapTool: mayReport ? given.gapTool : undefined };
  switch (request.purpose) {
    case "summary":
      // The results stay among the facts, so the planner's own summary need not hold them.
      return `Called: ${facts.results?.map(({ call }) => call.name).join(", ")}.`;
    case "memory": {
      const stated = preferencesIn(readRequest(facts.request, now));
      const entries = stated.map(({ kind, content }) => ({ kind, content, replaces: null }));
      return JSON.stringify({ entries });
    }
    case "output":
      return JSON.stringify(fillOutput(request.output?.schema ?? {}, facts, now));
    case "routing": {
      const [next_node, later] = facts.unvisited ?? [];
      const reasoning = "The offline planner visits each worker once, in order.";
      return JSON.stringify({ next_node, reasoning, task: later ? facts.request : "" });
    }
    default:
      return nextTurn({ capabilities: request.tools, ...facts }, label, now);
  }
}

/** One turn makes the calls. The next plans again, to say what was left, and writes the results. */
async function nextTurn(facts: RequestFacts, label: string, now: Date): Promise<Reply> {
  const { capabilities = [], tables = [], teamMemory = {}, knowledgeTool, gapTool } = facts;
  const search = facts.results?.find(({ call }) => call.name === knowledgeTool);
  const results = facts.results?.filter((result) => result !== search) ?? [];
  const files = (await facts.readFiles?.()) ?? [];
  const offer = { tools: capabilities.map(profileOf), tables, files };
  const { calls, notes, isLost, needs = [] } = plan(facts.request, offer, now);
  if (calls[0] && !results[0]) return calls.map((call) => ({ id: randomUUID(), ...call }));
  const question = readRequest(facts.request, now).text.trim();
  // What no workflow serves may stand in a document.
  if (knowledgeTool && question && !calls[0] && !search)
    return [{ id: randomUUID(), name: knowledgeTool, arguments: { query: question } }];
  const passage = search && describePassage(question, search.value as Citation[]);
  if (passage) return [...(files[0] ? notes : []), ...passage, label].join("\n\n");
  if (gapTool && needs[0])
    return needs.map((need) => ({ id: randomUUID(), name: gapTool, arguments: { need } }));
  if (search && isLost) notes.push("No passage of the documents has most of those words.");
  if (isLost && !search && capabilities.length + files.length === 0)
    return [...describeMemory(teamMemory, label), label].join("\n\n");
  const blocks = [...results.flatMap((result) => describeResult(result, offer)), ...notes];
  if (isLost) blocks.push(...describeOffer(capabilities, offer));
  return [...blocks, label].filter(Boolean).join("\n\n");
}
