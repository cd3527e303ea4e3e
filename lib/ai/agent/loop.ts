import { StepError, type Warning } from "@/lib/core/errors";
import type { AssistantMessage, ModelRequest, ToolSpec } from "@/lib/core/model";
import type { StepRecorder } from "@/lib/core/node-context";
import { CALL_AS_TEXT, faultOf } from "./answer-faults";
import type { Dialogue } from "./dialogue";
import { CONCLUDE } from "./prompt";
import { RepeatGuard, type Tools } from "./repeat-guard";

export interface Loop {
  dialogue: Dialogue;
  /** The dialogue's own, with compression around it. */
  ask: (tools: ToolSpec[], output?: ModelRequest["output"]) => Promise<AssistantMessage>;
  toolbox: Tools;
  maxIterations: number;
  /** The turns answered so far, in this try and those before. */
  used: { turns: number };
  record: StepRecorder;
  /** False replays a step as it ran before there were guards: every call runs, and any answer stands. */
  isGuarded: boolean;
  /** The answer is the node's output, and not only a step towards its declared fields. */
  isFinalAnswer: boolean;
  /** Takes back the text that was streamed. */
  retract: () => void;
  /** Why the model must go on although it has answered. Asked only while it has turns left. */
  objection?: () => Promise<string | null>;
}

const ANSWER_TRIES = 3;

const REPEATED_CALLS: Warning = {
  code: "repeated_calls",
  message:
    "The agent kept repeating its calls, which were not run again, and was asked to conclude. Its answer may be incomplete. A workflow that is meant to be polled needs repeatable: true.",
};

/** The one loop behind Agent, Super Agent and the author: ask, run the calls, and ask again until it answers. */
export async function answer(loop: Loop): Promise<string> {
  const { dialogue, ask, toolbox, maxIterations, used, record } = loop;
  const guard = new RepeatGuard(toolbox);
  const runner = loop.isGuarded ? guard : toolbox;
  const correctionFor = answerCheck(loop);
  while (used.turns < maxIterations && !guard.isStuck) {
    const reply = await ask(toolbox.tools);
    const turn = ++used.turns;
    if (reply.tool_calls.length > 0) {
      dialogue.add(await runner.call(reply.tool_calls, turn));
      continue;
    }
    const correction = correctionFor(reply) ?? (turn < maxIterations && (await loop.objection?.()));
    if (!correction) return reply.content;
    // After the last turn, the request to conclude takes its place.
    if (turn < maxIterations) dialogue.add([{ role: "user", content: correction }]);
  }
  record.warn(guard.isStuck ? REPEATED_CALLS : outOfTurns(maxIterations));
  for (let request = CONCLUDE; ;) {
    dialogue.add([{ role: "user", content: request }]);
    const reply = await askWithoutTools(loop);
    const correction = correctionFor(reply);
    if (!correction) return reply.content;
    request = correction;
  }
}

function outOfTurns(maxIterations: number): Warning {
  return {
    code: "max_iterations",
    message: `The agent used all ${maxIterations} of its turns and was asked to conclude. Its answer may be incomplete.`,
  };
}

/** Gives what to tell the model about a reply that is no answer, and fails the step at the last try. */
function answerCheck(loop: Loop): (reply: AssistantMessage) => string | null {
  const toolNames = loop.toolbox.tools.map(({ name }) => name);
  let tries = 0;
  return (reply) => {
    const fault = loop.isGuarded && faultOf(reply, toolNames);
    // Declared fields can follow any prose, but must not rest on a call that never ran.
    if (!fault || (!loop.isFinalAnswer && fault !== CALL_AS_TEXT)) return null;
    loop.retract();
    if (++tries < ANSWER_TRIES) return fault.correction;
    throw new StepError(fault.code, `${fault.message} It gave no answer in ${tries} tries.`);
  };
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
