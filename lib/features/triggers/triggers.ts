import { z } from "zod";
import { notFound, RequestError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { closedObject, parseRequest } from "@/lib/core/parse";
import { firingsAfter } from "@/lib/core/workflow/cron";
import {
  deliveryOf,
  readTriggers,
  timingOf,
  type DocumentTrigger,
} from "@/lib/core/workflow/triggers";
import type { Actor } from "@/lib/platform/access/actor";
import { recordChange } from "@/lib/platform/access/audit";
import { prisma, type Transaction } from "@/lib/platform/db/client";
import type { Trigger } from "@/lib/platform/db/generated/client";
import { findWorkflow, type FoundWorkflow } from "@/lib/projects/find-workflow";
import { changeProject } from "@/lib/projects/revision";
import { loadWorkflow } from "@/lib/projects/workflows";
import { firstPoll, nextDue, publishedOf } from "./sync";
import { addressOf, newToken } from "./token";
import type { TriggerView } from "./views";

const FIRINGS_SHOWN = 5;

export const switchSchema = closedObject({ enabled: z.boolean() });

interface KnownTrigger {
  trigger: DocumentTrigger;
  row: Trigger | undefined;
}

/** Those of the published version, as it has them, and those that only the draft has. */
export async function listTriggers(actor: Actor, key: string): Promise<TriggerView[]> {
  const { id } = await findWorkflow(actor, key, "builder");
  return Promise.all((await knownTriggers(prisma(), id)).map(toView));
}

/** A schedule that is switched on again does not make up for the time that it was off. */
export async function switchTrigger(
  actor: Actor,
  key: string,
  id: string,
  body: unknown,
): Promise<TriggerView> {
  const workflow = await findWorkflow(actor, key, "builder");
  const { enabled } = parseRequest(switchSchema, body);
  return changeTrigger(actor, workflow, id, enabled ? "enabled" : "disabled", ({ row }) => {
    if (enabled === (row?.enabled ?? true)) return null;
    const live = enabled && row ? publishedOf(row) : null;
    return { enabled, dueAt: nextDue(live, new Date()), pollAt: firstPoll(live) };
  });
}

/** The old address stops working at once. */
export async function rotateTrigger(actor: Actor, key: string, id: string): Promise<TriggerView> {
  const workflow = await findWorkflow(actor, key, "builder");
  return changeTrigger(actor, workflow, id, "rotated", ({ trigger, row }) => {
    if (deliveryOf(trigger) && row?.token) return newToken(workflow.id);
    const message = `"${id}" has no address. Only a webhook has one, once it has been published.`;
    throw new RequestError(409, "no_address", message);
  });
}

async function changeTrigger(
  actor: Actor,
  { id: workflowId, projectId, name }: FoundWorkflow,
  id: string,
  happening: "enabled" | "disabled" | "rotated",
  columnsFor: (known: KnownTrigger) => Partial<Trigger> | null,
): Promise<TriggerView> {
  const changed = await changeProject(projectId, async (transaction) => {
    const known = (await knownTriggers(transaction, workflowId)).find((it) => it.trigger.id === id);
    if (!known) throw notFound("trigger");
    const columns = columnsFor(known);
    if (!columns) return known;
    const row = await transaction.trigger.upsert({
      where: { workflowId_id: { workflowId, id } },
      create: { ...columns, workflowId, id },
      update: columns,
    });
    const change = { projectId, subject: { id: workflowId, name }, details: { trigger: id } };
    await recordChange(actor, { ...change, action: `trigger.${happening}` }, transaction);
    return { ...known, row };
  });
  return toView(changed);
}

async function knownTriggers(client: Transaction, workflowId: string): Promise<KnownTrigger[]> {
  const draft = (await loadWorkflow(workflowId, client)).draft as JsonObject;
  const rows = await client.trigger.findMany({ where: { workflowId } });
  const all = [...readTriggers(draft.triggers), ...rows.flatMap((row) => publishedOf(row) ?? [])];
  const byId = new Map(all.map((trigger) => [trigger.id, trigger]));
  return [...byId].map(([id, trigger]) => ({ trigger, row: rows.find((it) => it.id === id) }));
}

async function toView({ trigger, row }: KnownTrigger): Promise<TriggerView> {
  const enabled = row?.enabled ?? true;
  const timing = timingOf(trigger);
  const firings =
    timing && row?.dueAt ? [row.dueAt, ...firingsAfter(timing, row.dueAt, FIRINGS_SHOWN - 1)] : [];
  const stateWhenOn = row?.published ? "live" : "draft";
  return {
    id: trigger.id,
    type: trigger.type,
    state: enabled ? stateWhenOn : "off",
    enabled,
    url: deliveryOf(trigger) && row?.token ? addressOf(row.token, row.workflowId) : null,
    timezone: timing?.timezone ?? null,
    next_firings: firings.map((time) => time.toISOString()),
    last_run: row?.lastRunId ? await runOf(row.lastRunId) : null,
    last_skip: row?.skippedAt
      ? { at: row.skippedAt.toISOString(), reason: row.skipReason ?? "" }
      : null,
  };
}

async function runOf(id: string): Promise<TriggerView["last_run"]> {
  const select = { status: true, startedAt: true };
  const run = await prisma().execution.findUnique({ where: { id }, select });
  return run && { id, status: run.status, started_at: run.startedAt.toISOString() };
}
