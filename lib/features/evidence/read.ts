import { readAttachments } from "@/lib/ai/agent/attachments/gather";
import type { AgentStepInput } from "@/lib/ai/agent/records";
import { citationsOf } from "@/lib/ai/knowledge/finding/found-passages";
import { notFound, type Warning } from "@/lib/core/errors";
import { unfence } from "@/lib/core/fence";
import type { Json } from "@/lib/core/json";
import { MEGABYTE } from "@/lib/core/limits";
import type { ModelMessage } from "@/lib/core/model";
import { turnIdOf, type Rehearsal } from "@/lib/core/rehearsal";
import { authorizeDebugging } from "@/lib/features/executions/read";
import { kindOf } from "@/lib/nodes/definitions";
import type { Actor } from "@/lib/platform/access/actor";
import { isPossibleId } from "@/lib/platform/access/authorize";
import { database, prisma } from "@/lib/platform/db/client";
import { findEvidence } from "./match";
import { givenSources, SOURCE_SPANS, spanSource, type SourceSpan } from "./sources";
import type { Evidence } from "./views";

const MOST_MEGABYTES = 8;
const NOTHING: Evidence = { answer: [], total: 0, unsupported: 0, gaps: [] };

const NOT_RUN: Warning = {
  code: "not_run",
  message: "The step did not run: its output was given with the run, so it has no sources here.",
};
const DELETED: Warning = {
  code: "attachment_deleted",
  message: "An attachment has been deleted since, so a value that came from it is flagged.",
};
const IMAGES: Warning = {
  code: "images_not_searched",
  message: "Images are not searched, so a value that the model read in one is flagged.",
};

/**
 * The step's own spans, then the calls of as many earlier turns as its model was shown. Those are
 * of runs with the same owner alone, so that whoever may open this run may open them. The smallest
 * have the first claim on the room.
 */
const SPANS = `
  WITH earlier AS (
    SELECT e.id, t.position FROM turns own
    JOIN executions run ON run.id = own.execution_id
    JOIN turns t ON t.conversation_id = own.conversation_id AND t.position < own.position
    JOIN executions e ON e.id = t.execution_id AND e.status = 'succeeded'
    WHERE own.execution_id = $6
      AND (e.user_kind, e.user_id, e.key_id) IS NOT DISTINCT FROM (run.user_kind, run.user_id, run.key_id)
    ORDER BY t.position DESC LIMIT $4
  ), found AS (
    SELECT spans.*, NULL::int AS turn FROM spans WHERE execution_id = $1 AND step_id = $2 AND kind = ANY($3)
    UNION ALL
    SELECT spans.*, earlier.position FROM spans JOIN earlier ON earlier.id = execution_id
    WHERE kind IN ('call', 'mcp', 'knowledge', 'query')
  )
  SELECT id, execution_id, kind, name,
         CASE WHEN sum(octet_length(data::text)) OVER (ORDER BY octet_length(data::text), id) <= $5 THEN data END AS data
  FROM found WHERE status = 'succeeded' OR (status = 'failed' AND kind IN ('call', 'mcp'))
  ORDER BY turn DESC NULLS FIRST, kind IN ('memory', 'provider'), position`;

/** Worked out from the records at each request, so a run pays nothing for it. */
export async function getEvidence(actor: Actor, id: string, stepId: string): Promise<Evidence> {
  await authorizeDebugging(actor, id);
  const where = { id: stepId, executionId: id };
  const step = isPossibleId(stepId) && (await prisma().step.findFirst({ where }));
  if (!step) throw notFound("step");
  if (kindOf(step.type).agent !== "answers" || step.status !== "succeeded") return NOTHING;
  const opening = await readOpening(id, stepId);
  if (!opening) return { ...NOTHING, gaps: [NOT_RUN] };
  const earlier = opening.flatMap((it) => (it.role === "user" && it.earlier ? it.content : []));

  const { rows } = await database().pool.query<SourceSpan | { data: null }>(SPANS, [
    id,
    stepId,
    SOURCE_SPANS,
    earlier.length,
    MOST_MEGABYTES * MEGABYTE,
    await readTurnId(id),
  ]);
  const spans = rows.filter((span) => span.data !== null);
  await restoreCutResults(id, stepId, spans);
  const input = step.input as AgentStepInput;
  const attachments = await readAttachments(input.attachments);
  const marks = (await citationsOf(id, step.output as Json)).map(({ n }) => n);
  const evidence = await findEvidence(
    step.output as Json,
    [
      ...spans.map((span) => spanSource(span, id)),
      ...givenSources(id, input.message, attachments, earlier),
    ],
    marks,
  );
  if (spans.length < rows.length) {
    const message = `The results take more than ${MOST_MEGABYTES} MB, so the largest ${rows.length - spans.length} of ${rows.length} went unsearched.`;
    evidence.gaps.push({ code: "sources_left_out", message });
  }
  if (
    attachments.some(({ reading }) => "error" in reading && reading.error.code === "unknown_file")
  )
    evidence.gaps.push(DELETED);
  if (opening.some((it) => it.role === "user" && it.images?.length)) evidence.gaps.push(IMAGES);
  return evidence;
}

/** A replay has no turn of its own, and was shown those before the one that it repeats. */
async function readTurnId(id: string): Promise<string> {
  const row = await prisma().execution.findUnique({ where: { id }, select: { context: true } });
  const context = row?.context as { rehearsal?: Rehearsal } | undefined;
  return turnIdOf({ id, rehearsal: context?.rehearsal });
}

/** With the blackboard off, all that is kept of a long result is its start, in the transcript. */
async function restoreCutResults(id: string, stepId: string, spans: SourceSpan[]): Promise<void> {
  const lacking = spans
    .flatMap((span) => (span.execution_id === id && "artifact_id" in span.data ? span.data : []))
    .filter(({ output, error, artifact_id }) => (output ?? error ?? artifact_id) === null);
  if (lacking.length === 0) return;
  const requests = await prisma().span.findMany({
    where: { executionId: id, stepId, kind: "model" },
    select: { data: true },
  });
  const shown = new Map(
    requests
      .flatMap(({ data }) => (data as unknown as { messages: ModelMessage[] }).messages)
      .flatMap((it) => (it.role === "tool" ? [[it.tool_call_id, it.content] as const] : [])),
  );
  for (const call of lacking) call.output = unfence(shown.get(call.call_id) ?? "");
}

/** The messages of the step's first request. Null if it made none. */
async function readOpening(id: string, stepId: string): Promise<ModelMessage[] | null> {
  const { rows } = await database().pool.query<{ data: { messages: ModelMessage[] } }>(
    `SELECT data FROM spans WHERE execution_id = $1 AND step_id = $2 AND kind = 'model'
     AND purpose IN ('turn', 'output') ORDER BY position LIMIT 1`,
    [id, stepId],
  );
  return rows[0]?.data.messages ?? null;
}
