import { MINUTE_MS } from "@/lib/core/deadline";
import { invalid, RequestError } from "@/lib/core/errors";
import { abridged } from "@/lib/core/json";
import { acceptInput } from "@/lib/core/workflow/bindings";
import { engine } from "@/lib/engine/handle";
import { ownExemption } from "@/lib/features/executions/admit-user";
import { finish } from "@/lib/features/testing/run-test";
import { database } from "@/lib/platform/db/client";
import type { EvaluationResult } from "@/lib/platform/db/generated/client";
import { settings } from "@/lib/platform/settings/settings";
import { loadSnapshot } from "@/lib/projects/snapshots";
import { workflowsOf, type CaseContent } from "./case-content";
import { checkCase } from "./check";
import { observe, type Observed } from "./observe";
import type { Plan } from "./plan";
import { judgeRubric, type Judgement } from "./rubric";
import type { CaseFailure, ResultRun } from "./views";

const LONGEST_KEPT = 4000;
const STOPPED =
  "It tried to write outside or to ask a person, which an evaluation never does. That call failed.";

type Pending = Pick<EvaluationResult, "id" | "projectId" | "subject"> & {
  content: CaseContent;
};

const PENDING = `
  SELECT r.id, project_id AS "projectId", content, subject
  FROM evaluation_results r JOIN evaluations e ON e.id = evaluation_id
  WHERE r.id = $1 AND passed IS NULL AND e.status = 'running'`;

// The runs become whose the case is, so that just those who may read it may open them.
const STORE = `
  WITH result AS (
    UPDATE evaluation_results r
    SET (passed, failures, is_error, is_judged, offline, expected, taken, input_tokens, output_tokens,
         cost, unpriced_requests, judge_cost, duration_ms) = ($2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)
    FROM evaluations e
    WHERE r.id = $1 AND r.passed IS NULL AND e.id = r.evaluation_id AND e.status = 'running'
    RETURNING r.id, r.user_kind, r.user_id, r.key_id
  ), handed AS (
    UPDATE executions run SET (user_kind, user_id, key_id, user_name) = (result.user_kind, result.user_id, result.key_id, NULL)
    FROM result WHERE run.root_id = result.id
      AND (run.user_kind, run.user_id, run.key_id) IS DISTINCT FROM (result.user_kind, result.user_id, result.key_id)
  )
  INSERT INTO evaluated_answers (id, content) SELECT id, $15 FROM result JOIN executions USING (id)`;

/** Runs one case, or waits for the run that an earlier process started, and stores the verdict. */
export async function runCase(id: string, plan: Plan, signal: AbortSignal): Promise<void> {
  // Read only now, as the evaluation may have been cancelled, or the case's person erased.
  const query = { name: "pending-case", text: PENDING, values: [id] };
  const [pending] = (await database().pool.query<Pending>(query)).rows;
  if (!pending) return;
  let seen: Observed;
  try {
    await startRun(pending, plan);
    // Longer than the run's own deadline, which therefore decides.
    await finish(id, (settings().workflowTimeoutMinutes + 1) * MINUTE_MS, signal);
    seen = await observe(id);
  } catch (error) {
    // A full queue or an outage says nothing of the case, which is tried again.
    if (!(error instanceof RequestError) || isPassing(error)) throw error;
    return store(pending, [{ check: "run", message: error.message }]);
  }

  const { question, rubric } = pending.content;
  const failures = checkCase(pending.content, seen, await workflowsOf(pending.projectId));
  if (!rubric || seen.run.status !== "succeeded") return store(pending, failures, seen);
  const asked = { question, rubric, answer: seen.answer };
  const judgement = plan.judge && (await judgeRubric(pending.projectId, plan.judge, asked, signal));
  if (judgement?.meets === false)
    failures.push({ check: "rubric", message: `A model judged that it does not meet: ${rubric}` });
  else if (!judgement?.meets)
    failures.push({ check: "judge", message: "The rubric could not be judged." });
  return store(pending, failures, seen, judgement);
}

function isPassing({ code, status }: RequestError): boolean {
  return code === "queue_full" || status === 503;
}

async function startRun(
  { id, projectId, subject, content: { question, user } }: Pending,
  { name, pin, links, field, standIns, connection, keyId }: Plan,
): Promise<void> {
  const { graph, groups, problems } = await loadSnapshot(pin.snapshot_id);
  if (!graph) throw invalid("invalid_workflow", "The workflow no longer validates", problems);
  const input = acceptInput(graph, { [field]: question }, user);
  if (!input.ok) throw invalid("invalid_input", "The question is not valid", input.problems);
  const evaluation = { connectionId: connection?.connection_id ?? undefined };
  await engine().start({
    ...{ id, projectId, pin, links, user, subject },
    trigger: "evaluation",
    exemptFrom: ownExemption(groups, user),
    keyId,
    input: input.value,
    fileIds: [],
    attachments: [],
    requestHash: null,
    // Nothing is recalled about the user, so a case gives the same whatever they have said since.
    rehearsal: { kind: "test", name, standIns, calls: {}, userIsMadeUp: true, evaluation },
  });
}

async function store(
  { id, content }: Pending,
  failures: CaseFailure[],
  seen?: Observed,
  judgement?: Judgement | null,
): Promise<void> {
  const run = seen?.run;
  const spent = run?.usage.total;
  const succeeded = run?.status === "succeeded";
  const values = [
    id,
    failures.length === 0,
    JSON.stringify(failures),
    failures.some(({ check }) => check === "run" || check === "judge"),
    typeof judgement?.meets === "boolean",
    run?.offline_planner ?? false,
    content.capabilities?.join(" "),
    succeeded || seen?.taken.length ? seen?.taken.join(" ") : null,
    spent?.input_tokens ?? 0,
    spent?.output_tokens ?? 0,
    spent?.cost,
    spent?.unpriced_requests ?? 0,
    judgement?.cost,
    succeeded ? Date.parse(run.finished_at ?? run.started_at) - Date.parse(run.started_at) : null,
    JSON.stringify(seen ? answerOf(seen, judgement) : null),
  ];
  await database().pool.query({ name: "store-verdict", text: STORE, values });
}

function answerOf(
  { run, answer, cited, wasStopped }: Observed,
  judgement?: Judgement | null,
): ResultRun {
  const hasVerdict = typeof judgement?.meets === "boolean";
  const notes = [
    wasStopped ? STOPPED : null,
    run.error?.message,
    judgement && !hasVerdict ? `The judge failed. ${judgement.reason}` : null,
  ];
  return {
    id: run.id,
    answer: abridged(answer, LONGEST_KEPT),
    citations: cited,
    notes: notes.flatMap((note) => (note ? abridged(note, LONGEST_KEPT) : [])),
    judge_reason: judgement && hasVerdict ? judgement.reason : null,
  };
}
