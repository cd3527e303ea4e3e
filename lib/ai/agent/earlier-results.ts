import type { CallSpanData } from "@/lib/core/call-span";
import { abridged, type Json } from "@/lib/core/json";
import { MEGABYTE } from "@/lib/core/limits";
import type { RunFacts } from "@/lib/core/node-context";
import { turnIdOf } from "@/lib/core/rehearsal";
import { database } from "@/lib/platform/db/client";
import { fairShares } from "./attachments/shares";

const MOST_CALLS = 20;
const MOST_CHARACTERS = 12_000;
const ARGUMENTS_LENGTH = 200;
/** Longer than an id, and shorter than the prose that would crowd the ids out. */
const VALUE_LENGTH = 200;

/**
 * A line for each of the latest calls that succeeded earlier in the run's conversation, oldest
 * first. A turn that failed counts too, since its calls took effect. It changes, so read it in `observe`.
 */
export async function readEarlierResults(run: RunFacts): Promise<string[]> {
  if (run.conversationId === null) return [];
  const { rows } = await database().pool.query<{ name: string; data: CallSpanData }>(
    `SELECT s.name, s.data FROM turns t JOIN spans s ON s.execution_id = t.execution_id
     WHERE t.conversation_id = $1 AND t.position < (SELECT position FROM turns WHERE execution_id = $2)
       AND s.kind IN ('call', 'mcp') AND s.status = 'succeeded' AND pg_column_size(s.data) < $3
     ORDER BY t.position DESC, s.started_at DESC, s.position DESC LIMIT ${MOST_CALLS}`,
    [run.conversationId, turnIdOf(run), MEGABYTE],
  );
  rows.reverse();
  const lengths = rows.map(({ data }) => JSON.stringify(data.output).length);
  const shares = fairShares(lengths, MOST_CHARACTERS);
  return rows.map(({ name, data }, index) => {
    const given = fitted(data.arguments, ARGUMENTS_LENGTH);
    return `${name} ${given} returned ${fitted(data.output, shares[index] ?? 0)}`;
  });
}

function fitted(value: Json, room: number): string {
  const whole = JSON.stringify(value);
  if (whole.length <= room) return whole;
  const shortened = JSON.stringify(value, (_key, item: Json) =>
    typeof item === "string" ? abridged(item, VALUE_LENGTH) : item,
  );
  return abridged(shortened, room);
}
