// It is an admin's setting and no part of the document, or any builder could delete others' runs by publishing.
import { parseRequest } from "@/lib/core/parse";
import type { Actor } from "@/lib/platform/access/actor";
import { recordChange } from "@/lib/platform/access/audit";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { prisma } from "@/lib/platform/db/client";
import { findWorkflow } from "@/lib/projects/find-workflow";
import { retentionInputSchema, type RetentionView } from "./views";

/** Of every workflow, by name. */
export async function listRetentions(actor: Actor, projectId: string): Promise<RetentionView[]> {
  await authorizeProject(actor, projectId, "admin");
  const where = { projectId };
  const rows = await prisma().retention.findMany({ where });
  const days = new Map(rows.map((row) => [row.workflowId, row.days]));
  const select = { id: true, name: true };
  const workflows = await prisma().workflow.findMany({ where, select, orderBy: { name: "asc" } });
  return workflows.map(({ id, name }) => ({
    workflow_id: id,
    workflow_name: name,
    days: days.get(id) ?? null,
  }));
}

export async function setRetention(
  actor: Actor,
  workflowKey: string,
  body: unknown,
): Promise<RetentionView> {
  const { id: workflowId, projectId, name } = await findWorkflow(actor, workflowKey, "admin");
  const { days } = parseRequest(retentionInputSchema, body);
  await prisma().$transaction(async (transaction) => {
    const where = { workflowId };
    if (days === null) await transaction.retention.deleteMany({ where });
    else {
      const create = { workflowId, projectId, days };
      await transaction.retention.upsert({ where, create, update: { days } });
    }
    const change = { projectId, subject: { id: workflowId, name }, details: { days } };
    await recordChange(actor, { ...change, action: "workflow.retention_set" }, transaction);
  });
  return { workflow_id: workflowId, workflow_name: name, days };
}
