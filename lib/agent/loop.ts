import type { Toolbox } from "@/lib/capabilities/toolbox";
import type { StepRecorder } from "@/lib/contract/node-context";
import type { Dialogue } from "./dialogue";
import { CONCLUDE } from "./prompt";

export interface Loop {
  dialogue: Dialogue;
  toolbox: Toolbox;
  maxIterations: number;
  record: StepRecorder;
}

/** The one loop behind Agent and Super Agent: ask, run the calls, and ask again until it answers. */
export async function answer({ dialogue, toolbox, maxIterations, record }: Loop): Promise<string> {
  for (let turn = 1; turn <= maxIterations; turn++) {
    const reply = await dialogue.ask(toolbox.tools);
    if (reply.tool_calls.length === 0) return reply.content;
    dialogue.add(await toolbox.call(reply.tool_calls, turn));
  }
  record.warn({
    code: "max_iterations",
    message: `The agent used all ${maxIterations} of its turns and was asked to conclude. Its answer may be incomplete.`,
  });
  dialogue.add([{ role: "user", content: CONCLUDE }]);
  return (await dialogue.ask([])).content;
}
