import type { Toolbox } from "@/lib/ai/capabilities/toolbox";
import { memoized } from "@/lib/core/memoized";
import type { ToolCall } from "@/lib/core/model";

/** Tools of the product's own, which start no child and spend no budget. */
export interface OwnTools extends Pick<Toolbox, "tools" | "call"> {
  takes: (call: ToolCall) => boolean;
}

/** The added tools run after the turn's other calls, so their checkpoints keep one order. */
export function withOwnTools(toolbox: Toolbox, own: OwnTools): Toolbox {
  // A dialogue stores the list again only when it is another list.
  const joined = memoized((tools: Toolbox["tools"]) => [...tools, ...own.tools]);
  return {
    ...toolbox,
    get tools() {
      return joined(toolbox.tools);
    },
    call: async (calls, turn) => {
      const taken = calls.filter(own.takes);
      const results = await toolbox.call(
        calls.filter((call) => !own.takes(call)),
        turn,
      );
      const added = taken.length > 0 ? await own.call(taken, turn) : [];
      const byId = new Map(
        [...results, ...added].map((message) => [message.tool_call_id, message]),
      );
      return calls.flatMap((call) => byId.get(call.id) ?? []);
    },
  };
}
