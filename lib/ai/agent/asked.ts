import type { Asked } from "@/lib/ai/capabilities/ranking";
import { StepError } from "@/lib/core/errors";
import { cutText, type Json } from "@/lib/core/json";
import type { NodeContext } from "@/lib/core/node-context";
import type { AgentSettings } from "./config";
import type { EarlierTurn } from "./history";
import { askedFacts } from "./prompt";

const RECENT_TURNS = 3;
/** Enough for an offer that the next message may accept with "yes". */
const ANSWER_LENGTH = 300;

/** What a step's capabilities are ranked by. */
export function askedOf(config: AgentSettings, context: NodeContext, turns: EarlierTurn[]): Asked {
  const earlier = turns
    .slice(-RECENT_TURNS)
    .reverse()
    .map(({ message, calls, answer }) =>
      [message, ...calls, cutText(answer, ANSWER_LENGTH)].join("\n"),
    );
  try {
    return { request: textsIn(askedFacts(config, context).request).join("\n"), earlier };
  } catch (error) {
    // A declared input found nothing. That fails the step once it has recorded what it could call.
    if (error instanceof StepError) return { request: "", earlier };
    throw error;
  }
}

/** The names of fields are the same in every run, and say nothing about this one. */
function textsIn(value: Json): string[] {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(textsIn) : [];
}
