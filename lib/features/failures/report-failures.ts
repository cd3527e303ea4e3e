// A run's end notes its failure in the same transaction. Any process then decides, under the handler's
// lock, which failures share a report. Its run has an id made from the report's, so it starts once.
import { randomUUID } from "node:crypto";
import { MINUTE_MS } from "@/lib/core/deadline";
import { RequestError } from "@/lib/core/errors";
import { abridged, storableText } from "@/lib/core/json";
import type { RunError } from "@/lib/core/run";
import { loadEndedRun } from "@/lib/engine/records/store";
import { findRunnable } from "@/lib/features/executions/runnable";
import { startTurn, type StartOptions } from "@/lib/features/executions/start";
import { instanceActor } from "@/lib/platform/access/actor";
import { subjectOf } from "@/lib/platform/access/run-access";
import { prisma, type Transaction } from "@/lib/platform/db/client";
import { log } from "@/lib/platform/settings/log";
import { settings } from "@/lib/platform/settings/settings";
import { reportAsInput, type FailureReport } from "@/lib/projects/failure-handler";
import { findWorkflow } from "@/lib/projects/find-workflow";
import { isHeld } from "@/lib/projects/hold";

const ACTOR = instanceActor("On failure");
const STARTS_A_MINUTE = 10;
const MOST_WORKFLOWS_NAMED = 10;
const LONGEST_MESSAGE = 2000;

export async function reportFailures(now = new Date()): Promise<void> {
  const handlers = await prisma().failureHandler.findMany({ where: { failures: { some: {} } } });
  if (handlers.length === 0 || (await isHeld())) return;
  for (const { projectId, workflowId } of handlers) {
    await prisma().$transaction((transaction) => decide(transaction, projectId, now));
    const where = { projectId, reportId: { not: null } };
    const reports = await prisma().unreportedFailure.groupBy({ by: ["reportId"], where });
    for (const { reportId } of reports) await send(projectId, workflowId, reportId ?? "");
  }
}

/** Failures past a minute's starts wait for its end and share one report, as do those of each further minute of the storm. */
async function decide(transaction: Transaction, projectId: string, now: Date): Promise<void> {
  await transaction.$executeRaw`SELECT FROM failure_handlers WHERE project_id = ${projectId} FOR NO KEY UPDATE`;
  const handler = await transaction.failureHandler.findUnique({ where: { projectId } });
  const undecided = { projectId, reportId: null };
  const oldest = await transaction.unreportedFailure.findMany({
    where: undecided,
    select: { executionId: true, execution: { select: { finishedAt: true } } },
    orderBy: { execution: { finishedAt: "asc" } },
    take: STARTS_A_MINUTE,
  });
  const since = oldest[0]?.execution.finishedAt;
  if (!handler || !since) return;
  const share = (executionId?: string): Promise<unknown> =>
    transaction.unreportedFailure.updateMany({
      where: { ...undecided, executionId },
      data: { reportId: randomUUID() },
    });

  let { starts, windowEndsAt } = handler;
  if (windowEndsAt <= now) {
    if (starts === STARTS_A_MINUTE && since < windowEndsAt) await share();
    else starts = 0;
    windowEndsAt = new Date(now.getTime() + MINUTE_MS);
  }
  const singles = oldest.slice(0, STARTS_A_MINUTE - starts);
  for (const { executionId } of singles) await share(executionId);
  const data = { starts: starts + singles.length, windowEndsAt };
  await transaction.failureHandler.update({ where: { projectId }, data });
}

async function send(projectId: string, workflowId: string, reportId: string): Promise<void> {
  const report = await describe(projectId, reportId);
  const source = report && (await sourceOf(report.execution_id));
  if (!source) return;
  let problem: string | null = null;
  try {
    const options = { trigger: "failure", idempotencyKey: `failure\n${reportId}`, source } as const;
    await startTurn(ACTOR, workflowId, {}, options, async () => {
      const workflow = await findWorkflow(ACTOR, workflowId, "member");
      const runnable = await findRunnable(ACTOR, workflow, false, "failure");
      return { ...runnable, input: reportAsInput(report, runnable.analysis.graph?.inputSchema) };
    });
  } catch (error) {
    // After an outage or a full queue, the next round tries again.
    if (!(error instanceof RequestError) || error.status >= 429) throw error;
    problem = storableText(error.message);
    log().warn({ project_id: projectId }, `A failure could not be reported: ${problem}`);
  }
  await prisma().failureHandler.updateMany({ where: { projectId }, data: { problem } });
  await prisma().unreportedFailure.deleteMany({ where: { projectId, reportId } });
}

/** The report quotes the run's error, so it is as private as that run, and is erased with it. */
async function sourceOf(id: string): Promise<StartOptions["source"]> {
  const run = (await loadEndedRun(id))?.run;
  return run && { sourceId: id, subject: subjectOf(run) };
}

/** Null if another process has sent it. */
async function describe(projectId: string, reportId: string): Promise<FailureReport | null> {
  const where = { unreported: { projectId, reportId } };
  const counts = await prisma().execution.groupBy({ by: ["workflowName"], where, _count: true });
  const latest = await prisma().execution.findFirst({
    where,
    select: { id: true, workflowId: true, workflowName: true, status: true, error: true },
    orderBy: { finishedAt: "desc" },
  });
  if (!latest) return null;
  const { code, message, node_id } = latest.error as unknown as RunError;
  const error = { code, message: abridged(message, LONGEST_MESSAGE), node_id };
  const count = counts.reduce((sum, { _count }) => sum + _count, 0);
  const tally = counts
    .toSorted((one, other) => other._count - one._count)
    .slice(0, MOST_WORKFLOWS_NAMED)
    .map(({ workflowName, _count }) => `${_count} of "${workflowName}"`);
  const storm = count > 1 ? `${count} runs failed, ${tally.join(", ")}. Most recently, ` : "";
  const verb = latest.status === "timed_out" ? "timed out" : "failed";
  return {
    message: `${storm}"${latest.workflowName}" ${verb}: ${error.message}`,
    count,
    workflow_id: latest.workflowId,
    workflow_name: latest.workflowName,
    execution_id: latest.id,
    status: latest.status,
    error,
    url: `${settings().url}/projects/${projectId}/runs/${latest.id}`,
  };
}
