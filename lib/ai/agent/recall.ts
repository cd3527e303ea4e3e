import type { Toolbox } from "@/lib/ai/capabilities/toolbox";
import type { ToolCall, ToolMessage } from "@/lib/core/model";
import type { EffectContext } from "@/lib/core/node-context";
import { throughOutage } from "@/lib/platform/db/outage";
import { readArtifacts } from "./artifacts";
import { queryBlackboard, RECALL_TOOL } from "./blackboard";
import { withOwnTools } from "./own-tools";
import type { RecallSpanData } from "./records";

const MAX_RECALLS_A_TURN = 20;

/** The toolbox with the recall tool added. Recalls run after the turn's children, and so see their results. */
export function withRecall(toolbox: Toolbox, context: EffectContext): Toolbox {
  async function recall(calls: ToolCall[], turn: number): Promise<ToolMessage[]> {
    const replies = await context.checkpoint("recall", async () => {
      const artifacts = await throughOutage(() => readArtifacts(context.run.id));
      return calls.map((call, index): ToolMessage => {
        const refusal =
          index < MAX_RECALLS_A_TURN
            ? call.unusable
            : `Make at most ${MAX_RECALLS_A_TURN} such calls in a turn.`;
        const reply = refusal
          ? { content: refusal, failed: true }
          : queryBlackboard(artifacts, call.arguments);
        return { role: "tool", tool_call_id: call.id, ...reply };
      });
    });
    for (const [index, { content, failed, tool_call_id }] of replies.entries()) {
      const data: RecallSpanData = {
        call_id: tool_call_id,
        turn,
        arguments: calls[index]?.arguments ?? {},
        result: content,
      };
      const status = failed ? "refused" : "succeeded";
      context.record.span({
        key: `recall:${turn}:${index}`,
        kind: "recall",
        name: RECALL_TOOL.name,
        status,
        data,
      });
    }
    return replies;
  }

  return withOwnTools(toolbox, { tools: [RECALL_TOOL], takes: isRecall, call: recall });
}

export function isRecall(call: ToolCall): boolean {
  return call.name === RECALL_TOOL.name;
}
