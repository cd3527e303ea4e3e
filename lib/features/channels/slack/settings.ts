// A project's Slack app, as its admins set it up. Its tokens are never shown again.
import { z } from "zod";
import { invalid, type RequestError } from "@/lib/core/errors";
import { cutText, storableText } from "@/lib/core/json";
import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import { messageFormOf } from "@/lib/core/workflow/message";
import type { Actor } from "@/lib/platform/access/actor";
import { recordChange } from "@/lib/platform/access/audit";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { prisma } from "@/lib/platform/db/client";
import type { Channel as ChannelRow } from "@/lib/platform/db/generated/client";
import { decrypt, encrypt } from "@/lib/platform/egress/encryption";
import { settings } from "@/lib/platform/settings/settings";
import { loadCatalog } from "@/lib/projects/catalog";
import { isHeld } from "@/lib/projects/hold";
import { loadSnapshots } from "@/lib/projects/snapshots";
import { ChannelError } from "../channel";
import type { App } from "./app";
import { BOT_SCOPES, MANIFEST } from "./manifest";
import type { SlackView } from "./views";
import type { Tokens } from "./web";

const kind = "slack";

function token(prefix: string): z.ZodOptional<z.ZodString> {
  const form = new RegExp(`^${prefix}[!-~]+$`);
  const text = z.string().trim().max(500).regex(form, `must start with ${prefix}`);
  return text.describe("Needed the first time. Left out, the stored one is kept.").optional();
}

export const saveSchema = closedObject({
  bot_token: token("xoxb-"),
  app_token: token("xapp-"),
  workflow_id: plainText(100).min(1).describe("Its id or slug."),
});

function refusal(path: string, message: string): RequestError {
  const problem = { code: "invalid_value", message, node_id: null, path };
  return invalid("invalid_request", "The request is not valid", [problem]);
}

function findRow(projectId: string): Promise<ChannelRow | null> {
  return prisma().channel.findFirst({ where: { projectId, kind } });
}

export async function getSlack(actor: Actor, projectId: string): Promise<SlackView> {
  await authorizeProject(actor, projectId, "admin");
  const row = await findRow(projectId);
  const { problem = null, name = null, workflowId = null } = row ?? {};
  return { state: await stateOf(row), problem, name, workflow_id: workflowId, manifest: MANIFEST };
}

async function stateOf(row: ChannelRow | null): Promise<SlackView["state"]> {
  if (!row) return "not_set_up";
  if (await isHeld()) return "held";
  if (Date.now() - Number(row.seenAt) < settings().intervals.death) return "connected";
  return row.problem ? "disconnected" : "connecting";
}

/** Those that are published, open to chat and take a message, whichever groups they are kept to. */
export async function listAnswerers(
  actor: Actor,
  projectId: string,
): Promise<{ id: string; slug: string; name: string }[]> {
  await authorizeProject(actor, projectId, "admin");
  const { workflows } = await loadCatalog(projectId);
  const snapshots = await loadSnapshots(workflows.flatMap(({ snapshotId }) => snapshotId ?? []));
  return workflows.flatMap(({ id, slug, snapshotId }) => {
    const { graph, waysIn, name = "" } = snapshots.get(snapshotId ?? "") ?? {};
    const fits = graph && waysIn?.includes("chat") && messageFormOf(graph.inputSchema);
    return fits ? { id, slug, name } : [];
  });
}

/** New tokens are tried first, so a wrong one never replaces one that works. */
export async function saveSlack(
  actor: Actor,
  projectId: string,
  body: unknown,
): Promise<SlackView> {
  const answerers = await listAnswerers(actor, projectId);
  const { workflow_id: key, bot_token, app_token } = parseRequest(saveSchema, body);
  const workflow = answerers.find(({ id, slug }) => id === key || slug === key);
  if (!workflow)
    throw refusal("workflow_id", "Choose a published workflow that takes a message in chat.");
  const before = await findRow(projectId);
  const stored = before && (JSON.parse(decrypt(before.secrets, projectId)) as Tokens);
  const [bot, app] = [bot_token ?? stored?.bot, app_token ?? stored?.app];
  if (!bot) throw refusal("bot_token", "bot_token is required.");
  if (!app) throw refusal("app_token", "app_token is required.");
  const keeps = before && !bot_token && !app_token;
  const access = keeps ? before : await tryTokens(projectId, { bot, app });
  const { identity, name, secrets } = access;
  const fresh = keeps ? {} : { seenAt: null, problem: null };
  const data = { identity, name, secrets, workflowId: workflow.id, ...fresh };

  await prisma()
    .$transaction(async (transaction) => {
      // Another bot cannot answer in the threads of the one before.
      await transaction.channel.deleteMany({ where: { projectId, kind, NOT: { identity } } });
      const { id } = await transaction.channel.upsert({
        where: { projectId_kind: { projectId, kind } },
        create: { projectId, kind, ...data },
        update: data,
      });
      const details = { note: `${workflow.name} answers${keeps ? "" : ", with new tokens"}` };
      const action = before ? "slack.updated" : "slack.connected";
      await recordChange(actor, { projectId, action, subject: { id, name }, details }, transaction);
    })
    .catch((error: unknown) => {
      if ((error as { code?: string }).code !== "P2002") throw error;
      throw refusal("bot_token", "Another project uses this Slack app. Make one for each project.");
    });
  return getSlack(actor, projectId);
}

async function tryTokens(
  projectId: string,
  tokens: Tokens,
): Promise<Pick<ChannelRow, "identity" | "name" | "secrets">> {
  const { callSlack } = await import("./web");
  const blame = (path: string) => (error: unknown) => {
    throw error instanceof ChannelError ? refusal(error.code ? path : "", error.message) : error;
  };
  const bot = await callSlack(tokens.bot, (web) => web.auth.test()).catch(blame("bot_token"));
  const granted = bot.response_metadata?.scopes ?? BOT_SCOPES;
  const missing = BOT_SCOPES.filter((scope) => !granted.includes(scope)).join(", ");
  if (missing)
    throw refusal(
      "bot_token",
      `The app lacks ${missing}. Give it the manifest, and install it again.`,
    );
  await callSlack(tokens.app, (web) => web.apps.connections.open()).catch(blame("app_token"));
  const { team_id: teamId = "", user_id: botUserId = "" } = bot;
  const app: App = { ...tokens, teamId, botUserId };
  return {
    identity: `${teamId} ${botUserId}`,
    name: storableText(cutText(`@${bot.user} in ${bot.team}`, 200)),
    secrets: encrypt(JSON.stringify(app), projectId),
  };
}

/** Conversations stay. What has not been answered in Slack yet will not be. */
export async function deleteSlack(actor: Actor, projectId: string): Promise<void> {
  await authorizeProject(actor, projectId, "admin");
  const row = await findRow(projectId);
  if (!row) return;
  await prisma().$transaction(async (transaction) => {
    const { count } = await transaction.channel.deleteMany({ where: { id: row.id } });
    const change = { projectId, action: "slack.disconnected", subject: row } as const;
    if (count > 0) await recordChange(actor, change, transaction);
  });
}
