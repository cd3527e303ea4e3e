import type { Toolbox } from "@/lib/ai/capabilities/toolbox";
import { storeReport } from "@/lib/ai/gaps/store-report";
import { abridged, storableText, textOf } from "@/lib/core/json";
import type { ToolCall, ToolMessage, ToolSpec } from "@/lib/core/model";
import type { EffectContext } from "@/lib/core/node-context";
import { withOwnTools } from "./own-tools";
import type { RecallSpanData } from "./records";

/** It asks for one language, so that like needs share words whatever the users write in. */
export const GAP_TOOL: ToolSpec = {
  name: "__report_gap",
  description:
    "Tells the builders of a missing capability. Call it before you say that one is missing, and never for small talk or a tool that failed.",
  parameters: {
    type: "object",
    properties: {
      need: {
        type: "string",
        description: "What is missing, in two to five English words, with no personal details.",
      },
    },
    required: ["need"],
  },
};

const MOST_REPORTS = 5;
const LONGEST_NEED = 200;
const LONGEST_QUESTION = 2000;
const NOTED = "Noted. Now answer what you can, and say what you cannot do.";

/** The toolbox with the tool that reports gaps. Only a real run of a published version stores them. */
export function withGapReports(toolbox: Toolbox, message: string, context: EffectContext): Toolbox {
  const { run, record } = context;
  let reports = 0;

  function refusalOf({ unusable }: ToolCall, need: string): string | null {
    if (unusable) return unusable;
    if (!need) return "need must be text that says what is missing.";
    return ++reports > MOST_REPORTS ? `Report at most ${MOST_REPORTS} gaps. Answer now.` : null;
  }

  async function report(call: ToolCall, turn: number, key: string): Promise<ToolMessage> {
    const need = storableText(abridged(textOf(call.arguments.need).trim(), LONGEST_NEED));
    const refusal = refusalOf(call, need);
    if (!refusal && !run.isTest && !run.rehearsal) {
      const question = storableText(abridged(message, LONGEST_QUESTION));
      const id = record.spanId(key);
      await context.checkpoint("gap", () => storeReport({ id, need, question }, context));
    }
    const result = refusal ?? NOTED;
    const data: RecallSpanData = { call_id: call.id, turn, arguments: call.arguments, result };
    const status = refusal ? "refused" : "succeeded";
    record.span({ key, kind: "gap", name: call.name, status, data });
    return { role: "tool", tool_call_id: call.id, content: result, failed: refusal !== null };
  }

  return withOwnTools(toolbox, {
    tools: [GAP_TOOL],
    takes: ({ name }) => name === GAP_TOOL.name,
    call: async (calls, turn) => {
      const replies: ToolMessage[] = [];
      for (const [index, call] of calls.entries())
        replies.push(await report(call, turn, `gap:${turn}:${index}`));
      return replies;
    },
  });
}
