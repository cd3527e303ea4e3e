import { isDeepStrictEqual } from "node:util";
import type { Toolbox } from "@/lib/ai/capabilities/toolbox";
import type { ToolCall, ToolMessage } from "@/lib/core/model";

const MOST_REPEATED_TURNS = 2;
const NOT_RUN_AGAIN =
  "\nThis is the result of your earlier call, which was not run again. Answer from it, or do something else.";

/** All that the loop needs of a toolbox. */
export type Tools = Pick<Toolbox, "tools" | "call" | "isRepeatable" | "recordRepeat">;

interface Exchange {
  call: ToolCall;
  result: ToolMessage;
}

/** Runs a turn's calls, unless they only repeat those of the turn before. */
export class RepeatGuard {
  /** The latest turn that asked for something new. */
  private latest: Exchange[] = [];
  private repeatedTurns = 0;

  constructor(private readonly toolbox: Tools) {}

  get isStuck(): boolean {
    return this.repeatedTurns >= MOST_REPEATED_TURNS;
  }

  async call(calls: ToolCall[], turn: number): Promise<ToolMessage[]> {
    const reused = this.reusable(calls);
    for (const [index, call] of calls.entries())
      if (reused.has(call)) this.toolbox.recordRepeat(call, turn, index);
    const fresh = calls.filter((call) => !reused.has(call));
    const ran = fresh.length > 0 ? await this.toolbox.call(fresh, turn) : [];
    const exchanges = calls.flatMap((call) => {
      const result = reused.get(call) ?? ran[fresh.indexOf(call)];
      return result ? { call, result } : [];
    });
    if (fresh.length === 0) this.repeatedTurns += 1;
    else this.latest = exchanges;
    return exchanges.map(({ call, result }) => {
      const note = reused.has(call) && !result.failed ? NOT_RUN_AGAIN : "";
      return { ...result, tool_call_id: call.id, content: result.content + note };
    });
  }

  /** The earlier result of each call that must not run. None, if any call is new. */
  private reusable(calls: ToolCall[]): Map<ToolCall, ToolMessage> {
    const reused = new Map<ToolCall, ToolMessage>();
    // Picking out calls that failed, or that a turn had no room for, is another try and no loop.
    const isWhole = this.latest.every((earlier) => calls.some((it) => isSame(it, earlier.call)));
    for (const call of calls) {
      if (this.toolbox.isRepeatable(call)) continue;
      const earlier = this.latest.find((it) => isSame(it.call, call));
      if (!earlier) return new Map();
      if (isWhole || !earlier.result.failed) reused.set(call, earlier.result);
    }
    return reused;
  }
}

function isSame(first: ToolCall, second: ToolCall): boolean {
  return (
    first.name === second.name &&
    first.unusable === second.unusable &&
    isDeepStrictEqual(first.arguments, second.arguments)
  );
}
