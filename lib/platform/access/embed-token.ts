// Who is behind a request from an embedded chat: the user that its site's server signed for, or a visitor.
import { z } from "zod";
import { messageOf, RequestError } from "@/lib/core/errors";
import { groupsSchema } from "@/lib/core/groups";
import type { JsonObject } from "@/lib/core/json";
import { check, plainText } from "@/lib/core/parse";
import { ANONYMOUS_PREFIX } from "@/lib/core/run";
import { prisma } from "@/lib/platform/db/client";
import type { Embed } from "@/lib/platform/db/generated/client";
import { decrypt } from "@/lib/platform/egress/encryption";
import { derivedId } from "@/lib/platform/ids";
import type { EmbedAccess, UserActor } from "./actor";
import { countAttempt } from "./attempts";
import { attributesSchema } from "./attributes";
import { isPossibleId } from "./authorize";
import { clientAddress } from "./client-address";
import { requireVouched } from "./vouched";

/** The frame makes up the last part, which is all that tells one visitor from another. */
const VISITOR = /^visitor\.([\w-]{1,100})\.([\w-]{20,100})$/;
const JWT = /^[\w-]+\.[\w-]+\.[\w-]*$/;

const LONGEST_LIFE_SECONDS = 3600;
/** By how much the site's clock may be ahead. */
const SKEW_SECONDS = 60;

const MESSAGE = /^POST \/api\/v1\/workflows\/[^/]+\/messages$/;
const UPLOAD = /^POST \/api\/v1\/projects\/[^/]+\/files$/;

/** All that the chat needs. A route is closed to its tokens until it is listed here. */
const SENT_BY_CHAT = [
  MESSAGE,
  UPLOAD,
  /^GET \/api\/v1\/projects\/[^/]+\/(chat-workflows|conversations|tasks)$/,
  /^GET \/api\/v1\/conversations\/[^/]+$/,
  /^GET \/api\/v1\/executions\/[^/]+\/events$/,
  /^GET \/api\/v1\/files\/[^/]+(\/content)?$/,
  /^POST \/api\/v1\/executions\/[^/]+\/cancel$/,
  /^(POST|DELETE) \/api\/v1\/executions\/[^/]+\/feedback$/,
  /^POST \/api\/v1\/tasks\/[^/]+\/complete$/,
];

const claimsSchema = z.object({
  exp: z.number(),
  sub: plainText(200).min(1).nullish(),
  email: plainText(200).trim().min(1).toLowerCase().nullish(),
  attributes: attributesSchema.nullish(),
  groups: groupsSchema.nullish(),
});

type Place = Omit<EmbedAccess, "external">;

export function isEmbedToken(token: string): boolean {
  return JWT.test(token);
}

/** Nothing is cached, so a new secret or a member's removal holds at once. */
export async function actorFromEmbedToken(token: string, request: Request): Promise<UserActor> {
  const target = `${request.method} ${new URL(request.url).pathname}`;
  const [, workflowId, visitor] = VISITOR.exec(token) ?? [];
  const actor = visitor
    ? await visitorOf(workflowId, visitor, target, request.headers)
    : await signedUserOf(token);
  if (SENT_BY_CHAT.some((pattern) => pattern.test(target))) return actor;
  throw new RequestError(403, "forbidden", "This token is good only for the embedded chat.");
}

function refusal(reason: string): RequestError {
  return new RequestError(401, "invalid_token", `The chat's token is not valid: ${reason}`);
}

async function findEmbed(workflowId: unknown): Promise<{ embed: Embed; place: Place }> {
  const include = { workflow: { select: { projectId: true } } };
  const embed =
    isPossibleId(workflowId) &&
    (await prisma().embed.findUnique({ where: { workflowId }, include }));
  if (!embed) throw refusal("its aud must be the id of a workflow that is embedded.");
  return { embed, place: { projectId: embed.workflow.projectId, workflowId: embed.workflowId } };
}

async function visitorOf(
  workflowId: unknown,
  secret: string,
  target: string,
  headers: Headers,
): Promise<UserActor> {
  const { embed, place } = await findEmbed(workflowId);
  if (embed.anonymousPerHour === null)
    throw new RequestError(401, "invalid_token", "Sign in to this site to use the chat.");
  if (UPLOAD.test(target)) throw new RequestError(403, "forbidden", "Sign in to attach files.");
  if (MESSAGE.test(target)) {
    const key = `visitor ${embed.workflowId} ${clientAddress(headers)}`;
    await countAttempt({ key, most: embed.anonymousPerHour, seconds: 3600, things: "messages" });
  }
  // Their id is shown to admins, and must not be what lets somebody ask as them.
  return externalActor(place, ANONYMOUS_PREFIX + derivedId(embed.workflowId, secret));
}

async function signedUserOf(token: string): Promise<UserActor> {
  const { place, payload } = await verify(token);
  const claims = check(claimsSchema, payload);
  if (!claims.ok) throw refusal(claims.problems[0]?.message ?? "");
  const { exp, sub, email, attributes, groups } = claims.value;
  if (exp > Date.now() / 1000 + LONGEST_LIFE_SECONDS + SKEW_SECONDS)
    throw refusal("its exp must be at most an hour away, and in seconds.");
  const { projectId } = place;
  const belongs = [{ instanceAdmin: true }, { memberships: { some: { projectId } } }];
  const select = { id: true, name: true, email: true };
  const member =
    email && (await prisma().user.findFirst({ where: { email, OR: belongs }, select }));
  if (member) {
    await requireVouched(member);
    return { ...member, kind: "user", instanceAdmin: false, embed: { ...place, external: null } };
  }
  const id = sub ?? email;
  if (!id) throw refusal("it must name its user, by email or sub.");
  if (id.startsWith(ANONYMOUS_PREFIX)) throw refusal(`no sub may begin "${ANONYMOUS_PREFIX}".`);
  return externalActor(place, id, attributes ?? {}, groups ?? []);
}

async function verify(token: string): Promise<{ place: Place; payload: unknown }> {
  const { decodeJwt, jwtVerify, errors } = await import("jose");
  try {
    const { embed, place } = await findEmbed([decodeJwt(token).aud].flat()[0]);
    const key = Buffer.from(decrypt(embed.secret, embed.workflowId));
    return { place, payload: (await jwtVerify(token, key, { algorithms: ["HS256"] })).payload };
  } catch (error) {
    if (error instanceof errors.JWTExpired) throw refusal("it has expired.");
    throw error instanceof errors.JOSEError ? refusal(`${messageOf(error)}.`) : error;
  }
}

function externalActor(
  place: Place,
  id: string,
  attributes: JsonObject = {},
  groups: string[] = [],
): UserActor {
  const external = { kind: "external" as const, id, name: null, email: null, attributes, groups };
  return {
    ...{ kind: "user", id: derivedId(place.workflowId, "external", id), name: id, email: "" },
    ...{ instanceAdmin: false, embed: { ...place, external } },
  };
}
