import { randomBytes } from "node:crypto";
import type { ModelMessage } from "@/lib/core/model";

const ACCEPTED_ID = /^[\w.:-]{1,40}$/;

/** Gives each new call an id of its own in the conversation: the server's, if that will do. */
export function callIdsAfter(messages: ModelMessage[]): (proposed?: string) => string {
  const taken = new Set(
    messages.flatMap((message) =>
      message.role === "assistant" ? message.tool_calls.map((call) => call.id) : [],
    ),
  );
  return (proposed = "") => {
    let id = proposed;
    // Nine letters or digits is the only form that Mistral takes back.
    while (!ACCEPTED_ID.test(id) || taken.has(id)) id = randomBytes(5).toString("hex").slice(1);
    taken.add(id);
    return id;
  };
}
