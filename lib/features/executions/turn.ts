// Which conversation a new run joins, and as which turn.
import type { FileValue } from "@/lib/core/file";
import { cutText, storableText } from "@/lib/core/json";
import { turnInProgress, type NewTurn } from "@/lib/engine/handle";
import { findFiles } from "@/lib/files/stored/find-files";
import { embedOf, type Actor } from "@/lib/platform/access/actor";
import { keyIdOf, type Owner } from "@/lib/platform/access/ownership";
import { database, prisma } from "@/lib/platform/db/client";
import { derivedId } from "@/lib/platform/ids";
import { IS_SET_ASIDE } from "@/lib/projects/waiting-turns";

const TITLE_LENGTH = 80;

/** A conversation as a caller names it: by an id that was given out, or by a name of their own. */
export interface Address {
  workflowId: string;
  actor: Actor;
  owner: Owner;
  key: string;
}

/** What tells apart the conversations of no user: each key has names of its own. */
function namespaceOf({ actor, owner }: Address): [string, string] {
  if (owner) return [owner.kind, owner.id];
  return actor.kind === "key" ? ["key", actor.id] : ["", ""];
}

function idOfNamed(address: Address): string {
  return derivedId(address.workflowId, "conversation", ...namespaceOf(address), address.key);
}

/** The id of another user's, key's or workflow's conversation is only a name that has not been used. */
export function findConversation(address: Address): Promise<{ id: string; draft: boolean } | null> {
  const { workflowId, actor, owner, key } = address;
  const onlyOwn = embedOf(actor) ?? (!owner && actor.kind === "key" && actor.role !== "admin");
  return prisma().conversation.findFirst({
    where: {
      id: { in: [key, idOfNamed(address)] },
      ...{ workflowId, userKind: owner?.kind ?? null, userId: owner?.id ?? null },
      keyId: onlyOwn ? keyIdOf(actor) : undefined,
    },
    select: { id: true, draft: true },
  });
}

/** The files that came with its messages and still exist, oldest first. */
export async function filesOfConversation(conversationId: string): Promise<FileValue[]> {
  const turns = await prisma().turn.findMany({
    where: { conversationId },
    select: { attachments: true },
    orderBy: { position: "asc" },
  });
  const ids = turns.flatMap(({ attachments }) => (attachments as FileValue[]).map(({ id }) => id));
  const found = new Map((await findFiles(ids, {})).map((file) => [file.id, file]));
  return [...new Set(ids)].flatMap((id) => found.get(id) ?? []);
}

interface Message {
  executionId: string;
  text: string;
  attachments: FileValue[];
  /** The key is an id that was just made for a new conversation, not a caller's name. */
  opens: boolean;
}

/** The turn, and all of the files that its run gets. Refuses while the turn before is going. */
export async function planTurn(
  address: Address,
  { executionId, text, attachments, opens }: Message,
): Promise<{ turn: NewTurn; attachments: FileValue[] }> {
  const found = await findConversation(address);
  const conversationId = found?.id ?? (opens ? address.key : idOfNamed(address));
  const last = await prisma().turn.findFirst({
    where: { conversationId },
    select: { position: true, execution: { select: { id: true, finishedAt: true } } },
    orderBy: { position: "desc" },
  });
  // Its own run is there already if a twin with the same Idempotency-Key has just won.
  const isGoing = last && !last.execution.finishedAt && last.execution.id !== executionId;
  if (isGoing && !(await isSetAside(last.execution.id))) throw turnInProgress();
  const earlier = last ? await filesOfConversation(conversationId) : [];
  const message = storableText(text);
  const turn = {
    ...{ conversationId, key: address.key, position: (last?.position ?? 0) + 1 },
    ...{ message, attachments, title: titleFrom(message.trim() || (attachments[0]?.name ?? "")) },
  };
  const all = new Map([...earlier, ...attachments].map((file) => [file.id, file]));
  return { turn, attachments: [...all.values()] };
}

async function isSetAside(executionId: string): Promise<boolean> {
  const text = `SELECT FROM executions e WHERE e.id = $1 AND ${IS_SET_ASIDE}`;
  return Boolean((await database().pool.query(text, [executionId])).rowCount);
}

export function titleFrom(message: string): string {
  const line = cutText(message, 10 * TITLE_LENGTH).replace(/\s+/g, " ");
  return line.length > TITLE_LENGTH ? `${cutText(line, TITLE_LENGTH - 1).trimEnd()}…` : line;
}
