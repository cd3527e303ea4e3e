// Lists, once for each replay, the calls that the replayed run and all below it really made.
import { isJsonObject, type Json } from "@/lib/core/json";
import { hashFingerprint, placeOf } from "@/lib/engine/records/fingerprint";
import { database, prisma } from "@/lib/platform/db/client";
import { loadSnapshot } from "@/lib/projects/snapshots";

/** Of arguments and results that are held at once. One call may be larger. */
const BATCH_BYTES = 16_000_000;
const BATCH_CALLS = 2000;

interface Call {
  execution_id: string;
  workflow_id: string;
  snapshot_id: string;
  step_id: string;
  span_id: string | null;
  node_id: string;
  type: string;
  /** Null if the first release made the call. */
  fingerprint: string | null;
  /** The position of the replayed run's top-level step that it was made under. */
  top: number;
  bytes: number;
}

// A call that was cut off has no result, and a step that began no effect made no call.
const CALLS = `
  WITH RECURSIVE tree AS (
    SELECT id, workflow_id, snapshot_id, NULL::int AS top FROM executions WHERE id = $1
    UNION ALL
    SELECT e.id, e.workflow_id, e.snapshot_id, coalesce(tree.top, s.position)
    FROM tree JOIN executions e ON e.parent_id = tree.id JOIN steps s ON s.id = e.parent_step_id
  ), calls AS (
    SELECT tree.*, s.id AS step_id, NULL AS span_id, s.started_at, s.sequence AS place_in_step,
           coalesce(octet_length(s.input::text), 0) AS bytes, s.node_id, s.type, s.position, s.fingerprint
    FROM tree JOIN steps s ON s.execution_id = tree.id
    WHERE (s.fingerprint IS NOT NULL OR s.type IN ('http', 'mcp_tool')) AND s.status IN ('succeeded', 'failed')
      AND s.source IS NULL AND s.effect IS NOT NULL
    UNION ALL
    SELECT tree.*, s.id, p.id, p.started_at, p.position, octet_length(p.data::text), s.node_id, s.type, s.position,
           p.fingerprint
    FROM tree JOIN spans p ON p.execution_id = tree.id JOIN steps s ON s.id = p.step_id
    WHERE (p.fingerprint IS NOT NULL OR p.kind = 'mcp') AND p.status IN ('succeeded', 'failed') AND p.source IS NULL
  )
  SELECT id AS execution_id, workflow_id, snapshot_id, step_id, span_id, node_id, type, fingerprint, bytes,
         coalesce(top, position) AS top
  FROM calls ORDER BY started_at, place_in_step, step_id`;

const VALUES = `
  SELECT id, input AS value FROM steps WHERE id = ANY($1) AND fingerprint IS NULL
  UNION ALL SELECT id, data FROM spans WHERE id = ANY($1)`;

// They come after the replay's own, which are the later ones.
const INHERIT = `
  INSERT INTO recorded_calls (replay_id, position, fingerprint, place, execution_id, step_id, span_id)
  SELECT $1, position + $3, fingerprint, place, execution_id, step_id, span_id
  FROM recorded_calls WHERE replay_id = $2`;

/**
 * `reused` holds the positions of the steps that will not run again, whose calls count as taken.
 * `earlierReplay` is the replay that the run was part of, whose list holds what that did not call itself.
 */
export async function listCalls(
  replayId: string,
  runId: string,
  reused: Set<number>,
  earlierReplay: string | undefined,
): Promise<void> {
  const { pool } = database();
  const calls = (await pool.query<Call>(CALLS, [runId])).rows;
  let position = 0;
  for (const batch of batchesOf(calls)) {
    const ids = batch.map((call) => call.span_id ?? call.step_id);
    const { rows } = await pool.query<{ id: string; value: Json }>(VALUES, [ids]);
    const values = new Map(rows.map(({ id, value }) => [id, value]));
    const data = [];
    for (const call of batch) {
      const { execution_id: executionId, step_id: stepId, span_id: spanId } = call;
      const fingerprint = await fingerprintOf(call, values.get(spanId ?? stepId) ?? null);
      if (!fingerprint) continue;
      const place = placeOf(call.workflow_id, call.node_id);
      const takenBy = reused.has(call.top) ? replayId : null;
      const origin = { executionId, stepId, spanId };
      data.push({ replayId, position: position++, fingerprint, place, takenBy, ...origin });
    }
    await prisma().recordedCall.createMany({ data });
  }
  if (earlierReplay) await pool.query(INHERIT, [replayId, earlierReplay, position]);
}

function* batchesOf(calls: Call[]): Generator<Call[]> {
  let batch: Call[] = [];
  let bytes = 0;
  for (const call of calls) {
    batch.push(call);
    bytes += call.bytes;
    if (bytes < BATCH_BYTES && batch.length < BATCH_CALLS) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** Null if the record does not hold the call's result. */
async function fingerprintOf(call: Call, value: Json): Promise<string | null> {
  // With the blackboard off, a result that was too long for the model is not kept.
  if (call.span_id && isJsonObject(value) && value.output === null && !value.error) return null;
  return call.fingerprint ?? firstReleaseFingerprint(call, value);
}

/** The first release stored none, so it is made from the record as that release's nodes made it. */
async function firstReleaseFingerprint(call: Call, value: Json): Promise<string | null> {
  if (!isJsonObject(value)) return null;
  if (call.span_id) return hashFingerprint(["agent", value.server, value.tool, value.arguments]);
  const config = (await loadSnapshot(call.snapshot_id)).graph?.byId.get(call.node_id)?.config;
  if (!isJsonObject(config)) return null;
  const { credential, accept_status, response, paginate } = config;
  return hashFingerprint(
    call.type === "http"
      ? ["http", value, credential, accept_status, response, paginate]
      : ["mcp", value, credential],
  );
}
