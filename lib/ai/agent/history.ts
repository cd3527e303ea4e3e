import { cutText, type Json } from "@/lib/core/json";
import type { RunFacts } from "@/lib/core/node-context";
import { turnIdOf } from "@/lib/core/rehearsal";
import { answerFrom } from "@/lib/core/workflow/message";
import { database } from "@/lib/platform/db/client";

const MAX_TURNS = 50;
/** Of one message or answer, and of them all. */
const MAX_TEXT_LENGTH = 20_000;
const MAX_HISTORY_LENGTH = 60_000;

/** A request that the model did not see would be made again at the first question about it. */
const STILL_WAITING =
  "(No answer yet. This request is waiting for a person, and goes on by itself. Do not make it again.)";

export interface EarlierTurn {
  message: string;
  answer: string;
  /** The tools that ran. */
  calls: string[];
}

/** The latest turns before this run that succeeded or wait, oldest first. Read it in `observe`. */
export async function historyOf(run: RunFacts): Promise<EarlierTurn[]> {
  if (run.conversationId === null)
    return (run.triggerDetails?.history?.turns ?? []).map((turn) => ({ ...turn, calls: [] }));
  const { rows } = await database().pool.query<
    Omit<EarlierTurn, "answer"> & { output: Json; waits: boolean }
  >(
    `SELECT t.message, e.output, e.finished_at IS NULL AS waits,
            ARRAY(SELECT name FROM spans
                  WHERE execution_id = e.id AND kind IN ('call', 'query', 'mcp') AND status <> 'refused'
                  GROUP BY name ORDER BY min(started_at), min(position)) AS calls
     FROM turns t JOIN executions e ON e.id = t.execution_id
     WHERE t.conversation_id = $1 AND (e.status = 'succeeded' OR e.finished_at IS NULL)
       AND t.position < (SELECT position FROM turns WHERE execution_id = $2)
     ORDER BY t.position DESC LIMIT ${MAX_TURNS}`,
    [run.conversationId, turnIdOf(run)],
  );
  return fittingTurns(
    rows.reverse().map(({ output, waits, ...turn }) => ({
      ...turn,
      answer: waits ? STILL_WAITING : answerFrom(output),
    })),
  );
}

/** The latest of the turns that a model has room for. Both lists are oldest first. */
export function fittingTurns<Turn extends Omit<EarlierTurn, "calls">>(all: Turn[]): Turn[] {
  const turns: Turn[] = [];
  let room = MAX_HISTORY_LENGTH;
  for (const whole of all.slice(-MAX_TURNS).reverse()) {
    const turn = { ...whole, message: shortened(whole.message), answer: shortened(whole.answer) };
    room -= turn.message.length + turn.answer.length;
    if (room < 0) break;
    turns.push(turn);
  }
  return turns.reverse();
}

function shortened(text: string): string {
  return text.length > MAX_TEXT_LENGTH ? `${cutText(text, MAX_TEXT_LENGTH)}… (cut)` : text;
}
