// The workflow that a project runs when one of its runs fails, and what it is given.
import { invalid, RequestError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import type { RunError } from "@/lib/core/run";
import { acceptInput } from "@/lib/core/workflow/bindings";
import { propertiesOf } from "@/lib/core/workflow/input-schema";
import type { Actor } from "@/lib/platform/access/actor";
import { recordChange } from "@/lib/platform/access/audit";
import type { Transaction } from "@/lib/platform/db/client";
import { loadCatalog } from "./catalog";
import { loadSnapshot } from "./snapshots";

/** With a `count` above 1, only `message` tells of all. The rest is of the latest. */
export type FailureReport = {
  message: string;
  count: number;
  workflow_id: string;
  workflow_name: string;
  execution_id: string;
  status: string;
  error: Pick<RunError, keyof RunError>;
  url: string;
};

const SAMPLE: FailureReport = {
  message: '"Example" failed: It took too long.',
  count: 1,
  workflow_id: "00000000-0000-4000-8000-000000000000",
  workflow_name: "Example",
  execution_id: "00000000-0000-4000-8000-000000000000",
  status: "timed_out",
  error: { code: "timed_out", message: "It took too long.", node_id: null },
  url: "https://switchboard.example.com/",
};

/** A Start that refuses other fields gets only those that it lists. */
export function reportAsInput(report: FailureReport, schema: JsonObject = {}): JsonObject {
  if (schema.additionalProperties !== false) return report;
  const listed = propertiesOf(schema);
  return Object.fromEntries(Object.entries(report).filter(([key]) => Object.hasOwn(listed, key)));
}

function refusal(message: string): RequestError {
  const problem = { code: "invalid_value", message, node_id: null, path: "on_failure_workflow_id" };
  return invalid("invalid_request", "The request is not valid", [problem]);
}

/** By id or slug. One that could not be started is refused now, and not when something has failed. */
export async function findHandler(
  projectId: string,
  key: string,
): Promise<{ id: string; name: string }> {
  const { workflows } = await loadCatalog(projectId);
  const workflow = workflows.find(({ id, slug }) => id === key || slug === key);
  if (!workflow) throw refusal(`This project has no workflow "${key}".`);
  if (!workflow.snapshotId) throw refusal("Publish the workflow first.");
  const { name, graph } = await loadSnapshot(workflow.snapshotId);
  const input = graph && acceptInput(graph, reportAsInput(SAMPLE, graph.inputSchema), null);
  if (input?.ok) return { id: workflow.id, name };
  const fields = Object.keys(SAMPLE).join(", ");
  throw refusal(
    `"${name}" would refuse a failure as its input: ${input?.problems[0]?.message} It is given ${fields}.`,
  );
}

export async function setHandler(
  actor: Actor,
  projectId: string,
  workflow: { id: string; name: string } | null,
  transaction: Transaction,
): Promise<void> {
  const where = { projectId };
  const select = { workflow: { select: { id: true, name: true } } };
  const before = (await transaction.failureHandler.findUnique({ where, select }))?.workflow;
  if (workflow) {
    const update = { workflowId: workflow.id, problem: null };
    await transaction.failureHandler.upsert({ where, update, create: { projectId, ...update } });
  } else await transaction.failureHandler.deleteMany({ where });
  const subject = workflow ?? before;
  if (!subject || workflow?.id === before?.id) return;
  const action = workflow ? "failure_workflow.set" : "failure_workflow.removed";
  await recordChange(actor, { projectId, action, subject }, transaction);
}
