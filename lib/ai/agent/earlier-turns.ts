import type { Warning } from "@/lib/core/errors";
import { fence } from "@/lib/core/fence";
import type { FileValue } from "@/lib/core/file";
import type { ModelMessage } from "@/lib/core/model";
import type { RunFacts } from "@/lib/core/node-context";
import { turnIdOf } from "@/lib/core/rehearsal";
import { sharedRead } from "@/lib/platform/db/together";
import type { EarlierTurn } from "./history";

export const HISTORY_CUT: Warning = {
  code: "history_cut",
  message:
    "The conversation is too long for the model, which did not see its start. Repeat what matters, or start a new one.",
};

/** All that came before a run in its conversation, against which to tell what the model misses. */
export async function conversationSoFar(
  run: RunFacts,
): Promise<{ isFirst: boolean; answered: number; files: FileValue[] }> {
  if (run.conversationId === null)
    return { isFirst: false, answered: run.triggerDetails?.history?.sent ?? 0, files: [] };
  // A replay's turn may have later ones, or be gone.
  const turns = await sharedRead<{ attachments: FileValue[]; status: string }>({
    name: "turns-so-far",
    text: `SELECT t.attachments, (SELECT status FROM executions WHERE id = t.execution_id) FROM turns t
           WHERE t.conversation_id = $1 AND t.position < (SELECT position FROM turns WHERE execution_id = $2)
           ORDER BY t.position`,
    values: [run.conversationId, turnIdOf(run)],
  });
  return {
    isFirst: turns.length === 0,
    answered: turns.filter(({ status }) => status === "succeeded").length,
    files: turns.flatMap(({ attachments }) => attachments),
  };
}

/** Some servers refuse a message without text. */
export function earlierMessages(turns: EarlierTurn[]): ModelMessage[] {
  return turns.flatMap(({ message, answer }): ModelMessage[] => [
    { role: "user", content: message || "(no text)", earlier: true },
    { role: "assistant", content: answer || "(no answer)", tool_calls: [], earlier: true },
  ]);
}

/** Answers shown without their calls would teach a model that saying "done" is how a thing gets done. */
export function earlierCallsNote(turns: EarlierTurn[], results: string[] = []): string {
  if (turns.length + results.length === 0) return "";
  const tools = [...new Set(turns.flatMap(({ calls }) => calls))];
  const made =
    tools.length > 0 ? ` Those answers rested on real calls of ${tools.join(", ")}.` : "";
  const note = `# Earlier in this conversation

Of the earlier turns you see the messages and your final answers.${made} An earlier answer does nothing for the latest message. If that asks for something to be done, even the same thing again, call the tool now, and report only what a call in this turn did.`;
  if (results.length === 0) return note;
  return `${note} When it refers to something from before, take that thing's id from these earlier calls:

${fence("earlier results", results.join("\n"))}`;
}
