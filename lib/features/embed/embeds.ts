import { z } from "zod";
import { notFound, RequestError } from "@/lib/core/errors";
import { closedObject, parseRequest } from "@/lib/core/parse";
import { messageFormOf } from "@/lib/core/workflow/message";
import type { Actor } from "@/lib/platform/access/actor";
import { recordChange, type AuditedChange } from "@/lib/platform/access/audit";
import { newToken } from "@/lib/platform/access/tokens";
import { prisma } from "@/lib/platform/db/client";
import { encrypt } from "@/lib/platform/egress/encryption";
import { settings } from "@/lib/platform/settings/settings";
import { findWorkflow, type FoundWorkflow } from "@/lib/projects/find-workflow";
import { changeProject } from "@/lib/projects/revision";
import { loadSnapshot } from "@/lib/projects/snapshots";
import { unpricedConnections } from "@/lib/projects/spending/caps";
import { anonymousSchema, type EmbedView } from "./views";

/** It goes into a header, where any other character could widen the policy. */
const ORIGIN = /^https?:\/\/[a-z\d.-]+(:\d+)?\/$/;

const originSchema = z
  .string()
  .max(300)
  .refine(
    (text) => URL.canParse(text) && ORIGIN.test(new URL(text).href),
    "must be an origin with no path or wildcard, such as https://intranet.example.com",
  )
  .transform((text) => new URL(text).origin);

export const setEmbedSchema = closedObject({
  origins: z.array(originSchema).min(1).max(20),
  anonymous: anonymousSchema.nullish(),
});

// Whoever has the secret can ask as any member, so all of this is for admins.

export async function getEmbed(actor: Actor, workflowKey: string): Promise<EmbedView> {
  return viewOf(await findWorkflow(actor, workflowKey, "admin"));
}

export async function setEmbed(
  actor: Actor,
  workflowKey: string,
  body: unknown,
): Promise<EmbedView> {
  const workflow = await findWorkflow(actor, workflowKey, "admin");
  const { id: workflowId, projectId } = workflow;
  const { anonymous = null, ...request } = parseRequest(setEmbedSchema, body);
  if (anonymous) await refuseUnpriced(projectId);
  const origins = [...new Set(request.origins)];
  const update = { origins, anonymousPerHour: anonymous?.messages_per_hour ?? null };
  const secret = newToken();
  const sealed = encrypt(secret, workflowId);
  const stored = await changeProject(projectId, async (transaction) => {
    const create = { ...update, workflowId, secret: sealed };
    const row = await transaction.embed.upsert({ where: { workflowId }, create, update });
    await transaction.spendingCap.deleteMany({ where: { embedId: workflowId } });
    if (anonymous) {
      const cap = { projectId, scope: "anonymous", subject: workflowId, embedId: workflowId };
      await transaction.spendingCap.create({ data: { ...cap, amount: anonymous.monthly_cap } });
    }
    const change = { ...changeOf(workflow, "embed.set"), details: { sites: origins, anonymous } };
    await recordChange(actor, change, transaction);
    return row.secret;
  });
  return viewOf(workflow, stored === sealed ? secret : null);
}

async function refuseUnpriced(projectId: string): Promise<void> {
  const names = await unpricedConnections(projectId);
  if (names.length === 0) return;
  const message = `Anonymous use needs a spending cap, which cannot count what has no prices: ${names.join(", ")}. Enter prices under Settings → Models, or 0 for a model that is free.`;
  throw new RequestError(409, "cost_unknown", message);
}

/** Tokens that were signed with the old one stop working at once. */
export async function replaceEmbedSecret(actor: Actor, workflowKey: string): Promise<EmbedView> {
  const workflow = await findWorkflow(actor, workflowKey, "admin");
  const secret = newToken();
  await prisma().$transaction(async (transaction) => {
    const { count } = await transaction.embed.updateMany({
      where: { workflowId: workflow.id },
      data: { secret: encrypt(secret, workflow.id) },
    });
    if (count === 0) throw notFound("embedded chat");
    await recordChange(actor, changeOf(workflow, "embed.secret_replaced"), transaction);
  });
  return viewOf(workflow, secret);
}

/** Its conversations stay. */
export async function removeEmbed(actor: Actor, workflowKey: string): Promise<void> {
  const workflow = await findWorkflow(actor, workflowKey, "admin");
  await prisma().$transaction(async (transaction) => {
    const { count } = await transaction.embed.deleteMany({ where: { workflowId: workflow.id } });
    if (count > 0) await recordChange(actor, changeOf(workflow, "embed.removed"), transaction);
  });
}

function changeOf(
  { id, name, projectId }: FoundWorkflow,
  action: AuditedChange["action"],
): AuditedChange {
  return { projectId, action, subject: { id, name } };
}

async function viewOf(workflow: FoundWorkflow, secret: string | null = null): Promise<EmbedView> {
  const { id, projectId } = workflow;
  const row = await prisma().embed.findUnique({
    where: { workflowId: id },
    include: { caps: true },
  });
  const [perHour, cap] = [row?.anonymousPerHour, row?.caps[0]];
  const anonymous = perHour && cap ? { messages_per_hour: perHour, monthly_cap: cap.amount } : null;
  const signIn = anonymous ? "" : ' data-token-url="/switchboard-token"';
  return {
    origins: row?.origins ?? [],
    anonymous,
    secret,
    script: `<script src="${settings().url}/embed.js" data-chat="${projectId}/${id}"${signIn} async></script>`,
    problem: await problemOf(workflow),
  };
}

async function problemOf({ snapshotId }: FoundWorkflow): Promise<string | null> {
  if (!snapshotId) return "It is not published.";
  const { graph, waysIn } = await loadSnapshot(snapshotId);
  if (!waysIn.includes("chat")) return "Its access settings leave out chat.";
  if (graph && messageFormOf(graph.inputSchema)) return null;
  return "Its Start node must require one text field, and otherwise only files.";
}
