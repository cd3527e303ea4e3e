import type { Toolbox } from "@/lib/ai/capabilities/toolbox";
import type { AssistantMessage, ModelRequest, ToolSpec } from "@/lib/core/model";
import type { StepRecorder } from "@/lib/core/node-context";
import type { Dialogue } from "./dialogue";
import { CONCLUDE } from "./prompt";

export interface Loop {
  dialogue: Dialogue;
  /** The dialogue's own, with compression around it. */
  ask: (tools: ToolSpec[], output?: ModelRequest["output"]) => Promise<AssistantMessage>;
  toolbox: Toolbox;
  maxIterations: number;
  /** The turns answered so far, in this try and those before. */
  used: { turns: number };
  record: StepRecorder;
}

/** The one loop behind Agent and Super Agent: ask, run the calls, and ask again until it answers. */
export async function answer({
  dialogue,
  ask,
  toolbox,
  maxIterations,
  used,
  record,
}: Loop): Promise<string> {
  while (used.turns < maxIterations) {
    const reply = await ask(toolbox.tools);
    const turn = ++used.turns;
    if (reply.tool_calls.length === 0) return reply.content;
    dialogue.add(await toolbox.call(reply.tool_calls, turn));
  }
  record.warn({
    code: "max_iterations",
    message: `The agent used all ${maxIterations} of its turns and was asked to conclude. Its answer may be incomplete.`,
  });
  dialogue.add([{ role: "user", content: CONCLUDE }]);
  return (await askWithoutTools({ dialogue, ask })).content;
}

/** A model may call a tool all the same, and every call needs a result before anything else is said. */
export async function askWithoutTools(
  { dialogue, ask }: Pick<Loop, "dialogue" | "ask">,
  output?: ModelRequest["output"],
): Promise<AssistantMessage> {
  const reply = await ask([], output);
  dialogue.add(
    reply.tool_calls.map(({ id }) => ({
      role: "tool",
      tool_call_id: id,
      content: "Not run: there are no tools now.",
      failed: true,
    })),
  );
  return reply;
}
