import { citationsOf, HAS_PASSAGES } from "@/lib/ai/knowledge/finding/found-passages";
import type { Warning } from "@/lib/core/errors";
import type { Json } from "@/lib/core/json";
import { isAboutFile } from "@/lib/core/plain-words";
import { answerFrom } from "@/lib/core/workflow/message";
import { FEEDBACK, summarySource, WARNINGS } from "@/lib/engine/records/summary";
import { database } from "@/lib/platform/db/client";
import { isoTime } from "@/lib/platform/db/iso-time";
import { IS_SET_ASIDE, WAITING_FOR } from "@/lib/projects/waiting-turns";
import type { Turn } from "./views";

type TurnRow = Omit<Turn, "answer" | "warnings" | "citations"> & {
  output: Json;
  has_passages: boolean;
  warnings: Warning[][];
};

/** Oldest first. */
export async function readTurns(conversationId: string): Promise<Turn[]> {
  const { rows } = await database().pool.query<TurnRow>(
    `SELECT t.execution_id, e.status, t.message, t.attachments, e.output, e.error, ${WARNINGS},
            CASE WHEN e.status = 'cancelled' THEN t.partial_answer END AS partial_answer,
            ${WAITING_FOR} AS waiting_for, ${IS_SET_ASIDE} AS set_aside,
            ${HAS_PASSAGES}, ${FEEDBACK}, spent.offline_planner, ${isoTime("e.started_at")} AS started_at
     FROM ${summarySource("executions")} JOIN turns t ON t.execution_id = e.id
     WHERE t.conversation_id = $1 ORDER BY t.position`,
    [conversationId],
  );
  const turns = rows.map(async ({ output, warnings, has_passages, ...turn }) => ({
    ...turn,
    answer: turn.status === "succeeded" ? answerFrom(output) : null,
    citations: has_passages ? await citationsOf(turn.execution_id, output) : [],
    warnings: warnings.flat(),
  }));
  return withoutRepeats(await Promise.all(turns));
}

/** Each turn reads the earlier files again. What is wrong with one is said once, unless it is sent anew. */
function withoutRepeats(turns: Turn[]): Turn[] {
  const said = new Set<string>();
  const oldNames = new Set<string>();
  return turns.map((turn) => {
    for (const { name } of turn.attachments) oldNames.delete(name);
    const isOfOldFile = ({ code, message }: Warning): boolean =>
      isAboutFile(code) &&
      (turn.attachments.length === 0 ||
        [...oldNames].some((name) => message.startsWith(`${name}: `)));
    const distinct = new Map(turn.warnings.map((warning) => [warning.message, warning]));
    const warnings = [...distinct.values()].filter(
      (it) => !(said.has(it.message) && isOfOldFile(it)),
    );
    for (const { message } of warnings) said.add(message);
    for (const { name } of turn.attachments) oldNames.add(name);
    return { ...turn, warnings };
  });
}
