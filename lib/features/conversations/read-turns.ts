import type { Warning } from "@/lib/core/errors";
import type { Json } from "@/lib/core/json";
import { answerFrom } from "@/lib/core/workflow/message";
import { summarySource, WARNINGS } from "@/lib/engine/records/summary";
import { database } from "@/lib/platform/db/client";
import { isoTime } from "@/lib/platform/db/iso-time";
import type { Turn } from "./views";

type TurnRow = Omit<Turn, "answer" | "warnings"> & { output: Json; warnings: Warning[][] };

/** Oldest first. */
export async function readTurns(conversationId: string): Promise<Turn[]> {
  const { rows } = await database().pool.query<TurnRow>(
    `SELECT t.execution_id, e.status, t.message, t.attachments, e.output, e.error, ${WARNINGS},
            CASE WHEN e.status = 'cancelled' THEN t.partial_answer END AS partial_answer,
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
