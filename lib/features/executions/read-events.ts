// The `step` and `call` events of a run, from its records.
import { RequestError } from "@/lib/core/errors";
import type { RunEvents } from "@/lib/core/event-views";
import { abridged, isJsonObject, type Json } from "@/lib/core/json";
import { SPAN_COLUMNS } from "@/lib/engine/records/summary";
import { sharedRead } from "@/lib/platform/db/together";

const MAX_TEXT_LENGTH = 10_000;
const MAX_ITEMS = 200;
/** Roughly, of each field of a span's data. */
const MAX_FIELD_LENGTH = 50_000;

/**
 * Where a record's latest status stands among the events of its run: the write that stored it, its
 * top-level step's position, and its own within that. A change of status moves it after all that exist.
 */
export type EventPosition = [revision: number, step: number, within: number];

export type RecordEvent = { place: EventPosition } & (
  { event: "step"; data: RunEvents["step"] } | { event: "call"; data: RunEvents["call"] }
);

export function parseEventId(id: string | undefined): EventPosition {
  if (!id) return [0, 0, 0];
  if (/^\d{1,10}\.\d{1,10}\.\d{1,15}$/.test(id)) return id.split(".").map(Number) as EventPosition;
  throw new RequestError(400, "invalid_cursor", "Last-Event-ID is not the id of an event.");
}

/** The places that a step and its spans have to themselves, within their top-level step. */
const ROOM = 1_000_000;
const LAST = 10 ** 15 - 1;

// A step starts before its calls and ends after them, and a top-level one after the steps under it.
const CHANGED = `
  SELECT * FROM (
    SELECT ARRAY[revision, position, CASE WHEN finished_at IS NULL THEN sequence::float8 * ${ROOM}
                                          WHEN sequence > 0 THEN (sequence::float8 + 1) * ${ROOM} - 1
                                          ELSE ${LAST} END] AS place,
           id, error, node_id, type, status, false AS is_span
    FROM steps WHERE execution_id = $1 AND revision >= ($2::bigint[])[1]
    UNION ALL
    SELECT ARRAY[c.revision, s.position, s.sequence::float8 * ${ROOM} + c.position + 1],
           c.id, NULL, NULL, NULL, NULL, true
    FROM spans c JOIN steps s ON s.id = c.step_id
    WHERE c.execution_id = $1 AND c.revision >= ($2::bigint[])[1] AND kind IN ('call', 'query', 'mcp')
  ) changed WHERE place::bigint[] > $2::bigint[] ORDER BY place`;

/** A span's data may be large, so each is read only when the one before has been taken. */
export async function* readEvents(id: string, after: EventPosition): AsyncGenerator<RecordEvent> {
  const changed = await sharedRead<RunEvents["step"] & { place: EventPosition; is_span: boolean }>({
    name: "changed-records",
    text: CHANGED,
    values: [id, after],
  });
  for (const { place, is_span, ...step } of changed) {
    if (!is_span) {
      yield { event: "step", place, data: step };
      continue;
    }
    const rows = await sharedRead<RunEvents["call"] & { data: Json }>({
      name: "changed-span",
      text: `SELECT step_id, ${SPAN_COLUMNS}, data FROM spans WHERE id = $1 AND revision = $2`,
      values: [step.id, place[0]],
    });
    // One that has changed meanwhile comes at its new place.
    for (const span of rows)
      yield { event: "call", place, data: { ...span, data: cutFields(span.data) } };
  }
}

/** Each field has room of its own, so that a large output does not crowd out an error. */
function cutFields(data: Json): Json {
  if (!isJsonObject(data)) return cutValue(data);
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, cutValue(value)]));
}

/** Keeps the shape: text ends in an ellipsis, and lists and objects lose their last items. */
function cutValue(whole: Json): Json {
  let room = MAX_FIELD_LENGTH;
  function cut(value: Json): Json {
    room -= 8;
    if (typeof value === "string") {
      room -= Math.min(value.length, MAX_TEXT_LENGTH);
      return abridged(value, MAX_TEXT_LENGTH);
    }
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value))
      return value.slice(0, MAX_ITEMS).flatMap((item) => (room > 0 ? [cut(item)] : []));
    return Object.fromEntries(
      Object.entries(value).flatMap(([key, item]) =>
        (room -= key.length) > 0 ? [[key, cut(item)]] : [],
      ),
    );
  }
  return cut(whole);
}
