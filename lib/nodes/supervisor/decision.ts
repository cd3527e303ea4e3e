import { readJsonReply } from "@/lib/ai/models/read-json";
import { asText, cutText, isJsonObject, type JsonObject } from "@/lib/core/json";
import { DONE, type Decision, type RejectedTry } from "./records";

const LONGEST_QUOTED_TARGET = 100;

/** What may be picked next. */
export interface Offer {
  targets: string[];
  /** The worker whose result `DONE` still waits for. */
  awaited: string | null;
}

export function decisionSchema({ targets }: Offer): JsonObject {
  return {
    type: "object",
    // A model writes the fields in this order, so it reasons before it picks.
    properties: {
      reasoning: { type: "string" },
      next_node: { type: "string", enum: targets },
      task: { type: "string" },
    },
    required: ["reasoning", "next_node", "task"],
    additionalProperties: false,
  };
}

/** Not every server holds a model to the schema. Only the target must be right. */
export function readDecision(reply: string, { targets, awaited }: Offer): Decision | RejectedTry {
  const read = readJsonReply(reply);
  const choices = `next_node must be one of: ${targets.join(", ")}.`;
  if ("fault" in read) return { next_node: null, fault: `${read.fault} ${choices}` };
  const { next_node, reasoning = null, task = null } = isJsonObject(read.value) ? read.value : {};
  if (typeof next_node !== "string")
    return { next_node: null, fault: `The reply named no next_node. ${choices}` };
  if (targets.includes(next_node))
    return { next_node, reasoning: asText(reasoning), task: asText(task) };
  const named = cutText(next_node, LONGEST_QUOTED_TARGET);
  const why =
    named === DONE
      ? `${DONE} is not on offer until "${awaited}" has given a result.`
      : `"${named}" is not in the team.`;
  return { next_node: named, fault: `${why} ${choices}` };
}
