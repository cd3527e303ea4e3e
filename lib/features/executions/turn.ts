// Which conversation a new run joins, and as which turn.
import type { FileValue } from "@/lib/core/file";
import { cutText, storableText } from "@/lib/core/json";
import { turnInProgress, type NewTurn } from "@/lib/engine/handle";
import { findFiles } from "@/lib/files/stored/find-files";
import { embedOf, type Actor } from "@/lib/platform/access/actor";
import { keyIdOf, type Owner } from "@/lib/platform/access/ownership";
import { database, prisma } from "@/lib/platform/db/client";
import { sharedRead } from "@/lib/platform/db/together";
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
export async function findConversation(
  address: Address,
): Promise<{ id: string; draft: boolean } | null> {
  const { workflowId, actor, owner, key } = address;
  const onlyOwn = embedOf(actor) ?? (!owner && actor.kind === "key" && actor.role !== "admin");
  const [found] = await sharedRead<{ id: string; draft: boolean }>({
    name: "find-conversation",
    text: `SELECT id, draft FROM conversations WHERE id IN ($1, $2)
           AND (workflow_id, user_kind, user_id) IS NOT DISTINCT FROM ($3, $4, $5)
           AND (NOT $6 OR key_id IS NOT DISTINCT FROM $7)`,
    values: [
      key,
      idOfNamed(address),
      workflowId,
      owner?.kind ?? null,
      owner?.id ?? null,
      Boolean(onlyOwn),
      keyIdOf(actor) ?? null,
    ],
  });
  return found ?? null;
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
  const [last] = await sharedRead<{ position: number; id: string; isOpen: boolean }>({
    name: "last-turn",
    text: `SELECT position, execution_id AS id, (SELECT finished_at IS NULL FROM executions WHERE id = execution_id) AS "isOpen"
           FROM turns WHERE conversation_id = $1 ORDER BY position DESC LIMIT 1`,
    values: [conversationId],
  });
  // Its own run is there already if a twin with the same Idempotency-Key has just won.
  const isGoing = last?.isOpen && last.id !== executionId;
  if (isGoing && !(await isSetAside(last.id))) throw turnInProgress();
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
