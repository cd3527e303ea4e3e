import type { Warning } from "@/lib/contract/errors";
import type { Json } from "@/lib/contract/json";
import { database } from "@/lib/db/client";
import { isoTime, summarySource, WARNINGS } from "@/lib/executions/summary";
import { answerFrom } from "./message";
import type { Turn } from "./views";

type TurnRow = Omit<Turn, "answer" | "warnings"> & { output: Json; warnings: Warning[][] };

/** Oldest first. */
export async function readTurns(conversationId: string): Promise<Turn[]> {
  const { rows } = await database().pool.query<TurnRow>(
    `SELECT t.execution_id, e.status, t.message, t.attachments, e.output, e.error, ${WARNINGS},
            spent.offline_planner, ${isoTime("e.started_at")} AS started_at
     FROM ${summarySource("executions")} JOIN turns t ON t.execution_id = e.id
     WHERE t.conversation_id = $1 ORDER BY t.position`,
    [conversationId],
  );
  return rows.map(({ output, warnings, ...turn }) => ({
    ...turn,
    answer: turn.status === "succeeded" ? answerFrom(output) : null,
    warnings: warnings.flat(),
  }));
}
