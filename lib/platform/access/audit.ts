import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "@/lib/core/json";
import { prisma, type Transaction } from "@/lib/platform/db/client";
import type { Actor } from "./actor";

export interface AuditedChange {
  projectId: string;
  /** A thing and what happened to it, such as `workflow.published`. */
  action: `${string}.${string}`;
  subject: { id: string; name: string };
  /** Never a secret. */
  details?: JsonObject;
}

/** Pass the change's own transaction, so that neither is stored without the other. */
export async function recordChange(
  actor: Actor,
  { projectId, action, subject, details = {} }: AuditedChange,
  transaction: Transaction = prisma(),
): Promise<void> {
  await transaction.auditEntry.create({
    data: {
      projectId,
      actorKind: actor.kind,
      actorId: actor.kind === "instance" ? null : actor.id,
      actorName: actor.name,
      action,
      subjectId: subject.id,
      subjectName: subject.name,
      details,
    },
  });
}

/** The fields that differ. An entry names them, and keeps no value that may be secret or personal. */
export function changedNames(before: object, after: object): string[] {
  const [old, now] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  const names = new Set([...old.keys(), ...now.keys()]);
  return [...names].filter((name) => !isDeepStrictEqual(old.get(name), now.get(name)));
}
