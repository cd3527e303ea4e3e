// A project's rules for single sign-on, and bringing its members in line with them.
import { isDeepStrictEqual } from "node:util";
import { RequestError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { parseRequest } from "@/lib/core/parse";
import { instanceActor, type Actor, type UserActor } from "@/lib/platform/access/actor";
import { recordChange } from "@/lib/platform/access/audit";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { lockSignOn, SIGN_ON_WAIT, type ApplyRules } from "@/lib/platform/access/oidc-account";
import { prisma, type Transaction } from "@/lib/platform/db/client";
import type { Member, SignOnRules } from "@/lib/platform/db/generated/client";
import { log } from "@/lib/platform/settings/log";
import { memberView, storeChange, storeRemoval } from "./members";
import { byHand, matchingRules, withRules, type Grant, type Person } from "./sign-on-grant";
import { signOnChangeSchema, type SignOnPolicy, type SignOnView } from "./sign-on-schema";

const RULES = instanceActor("Single sign-on");
const MOST_NAMED = 5;

type User = Omit<UserActor, "kind">;

interface Application {
  projectId: string;
  policy: SignOnPolicy;
  user: User;
  person: Person;
}

function toView(row: SignOnRules | null): SignOnView {
  if (!row) return { rules: [], attributes: [], revision: 0 };
  return { ...(row.policy as SignOnPolicy), revision: row.revision };
}

export async function getSignOnRules(actor: Actor, projectId: string): Promise<SignOnView> {
  await authorizeProject(actor, projectId, "admin");
  return toView(await prisma().signOnRules.findUnique({ where: { projectId } }));
}

/** Applies at once to members who have signed in under earlier rules, and to others when they next sign in. */
export async function setSignOnRules(
  actor: Actor,
  projectId: string,
  body: unknown,
): Promise<SignOnView> {
  await authorizeProject(actor, projectId, "admin");
  const { revision, force, ...policy } = parseRequest(signOnChangeSchema, body);
  return prisma().$transaction(async (transaction) => {
    await lockSignOn(transaction);
    const where = { projectId };
    const before = toView(await transaction.signOnRules.findUnique({ where }));
    // Saving again after a reply was lost is no conflict.
    if (JSON.stringify({ ...policy, revision: before.revision }) === JSON.stringify(before))
      return before;
    if (revision !== undefined && revision !== before.revision) {
      const message = "Somebody else has changed these rules. Load them again to see how.";
      throw new RequestError(409, "revision_conflict", message);
    }
    const data = { policy, revision: before.revision + 1 };
    const create = { ...where, ...data };
    const row = await transaction.signOnRules.upsert({ where, create, update: data });
    const subject = { id: projectId, name: "single sign-on" };
    const details = { rules: policy.rules, claims: policy.attributes };
    const change = { projectId, action: "sign_on.updated", subject, details } as const;
    await recordChange(actor, change, transaction);
    await applyToMembers(transaction, projectId, policy, force);
    return toView(row);
  }, SIGN_ON_WAIT);
}

async function applyToMembers(
  transaction: Transaction,
  projectId: string,
  policy: SignOnPolicy,
  force = false,
): Promise<void> {
  await transaction.$executeRaw`
    SELECT FROM users WHERE id IN (SELECT user_id FROM members WHERE project_id = ${projectId})
    ORDER BY id FOR NO KEY UPDATE`;
  const where = { projectId };
  const members = await transaction.member.findMany({ where, include: { user: true } });
  const keys = await transaction.apiKey.count({ where });
  const losers: string[] = [];
  for (const { user, ...member } of members) {
    if (!member.granted) continue;
    const person = { ...(member.granted as Grant).person, email: user.email };
    if (await applyTo(transaction, { projectId, policy, user, person }, member))
      losers.push(user.name);
  }
  if (losers.length > 0 && !force)
    throw accessWouldEnd(losers, keys - (await transaction.apiKey.count({ where })));
}

function accessWouldEnd(names: string[], keys: number): RequestError {
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  const revoked = keys > 0 ? ` That revokes ${keys} ${keys === 1 ? "key" : "keys"}.` : "";
  const effect = `${names.slice(0, MOST_NAMED).join(", ")}${more} would lose access or the admin role.${revoked}`;
  const message = `${effect} Nothing was changed. Send "force": true to go ahead.`;
  const code = "access_would_end";
  return new RequestError(409, code, message, [
    { code, message: effect, node_id: null, path: "force" },
  ]);
}

export const applySignOnRules: ApplyRules = async (transaction, user, person) => {
  const memberships = await transaction.member.findMany({ where: { userId: user.id } });
  const members = new Map(memberships.map((member) => [member.projectId, member]));
  for (const row of await transaction.signOnRules.findMany()) {
    const application = { projectId: row.projectId, policy: toView(row), user, person };
    const member = members.get(row.projectId);
    if (member) await applyTo(transaction, application, member);
    else if (matchingRules(application.policy, person).length > 0)
      await admit(transaction, application);
  }
};

async function admit(transaction: Transaction, application: Application): Promise<void> {
  const { projectId, policy, user, person } = application;
  const { standing, grant } = withRules(policy, person);
  await transaction.member.create({
    data: { projectId, userId: user.id, ...standing, byRules: true, granted: grant },
  });
  const subject = { id: user.id, name: user.name };
  const { role, groups } = standing;
  const details = { note: "By single sign-on", email: user.email, role, groups };
  const change = { projectId, action: "member.joined", subject, details } as const;
  await recordChange({ ...user, kind: "user" }, change, transaction);
}

/** Whether the member lost their access or the admin role by it. */
async function applyTo(
  transaction: Transaction,
  { projectId, policy, user, person }: Application,
  member: Member,
): Promise<boolean> {
  const before = memberView(user, member);
  const isOut = member.byRules && matchingRules(policy, person).length === 0;
  if (isOut && !user.instanceAdmin) {
    await storeRemoval(RULES, transaction, { projectId, member: before, decision: "revoke all" });
    if (before.role === "admin") await noteLastAdmin(transaction, projectId, user);
    return true;
  }
  const held = { ...member, attributes: member.attributes as JsonObject };
  const { standing, grant } = withRules(policy, person, byHand(held, member.granted as Grant));
  const after = user.instanceAdmin ? { ...standing, role: before.role } : standing;
  if (!isDeepStrictEqual({ ...before, ...after }, before))
    await storeChange(RULES, transaction, { projectId, before, after, decision: "revoke all" });
  if (!isDeepStrictEqual(grant, member.granted)) {
    const where = { projectId, userId: user.id };
    await transaction.member.updateMany({ where, data: { granted: grant } });
  }
  const isDemoted = before.role === "admin" && after.role !== "admin";
  if (isDemoted) await noteLastAdmin(transaction, projectId, user);
  return isDemoted;
}

/** They go all the same, or the provider could not shut them out. The instance admin is an admin of every project. */
async function noteLastAdmin(
  transaction: Transaction,
  projectId: string,
  { id, name }: User,
): Promise<void> {
  const where = { projectId, role: "admin", user: { instanceAdmin: false } } as const;
  if ((await transaction.member.count({ where })) > 0) return;
  const change = { projectId, action: "project.lost_last_admin", subject: { id, name } } as const;
  await recordChange(RULES, change, transaction);
  log().warn({ projectId }, "The rules of single sign-on leave a project only the instance admin");
}
