import { notFound } from "@/lib/core/errors";
import type { Actor } from "@/lib/platform/access/actor";
import { authorize, isPossibleId } from "@/lib/platform/access/authorize";
import { valuesSeenBy } from "@/lib/platform/access/run-access";
import { prisma } from "@/lib/platform/db/client";
import type { Evaluation, EvaluationSet } from "@/lib/platform/db/generated/client";

/** A Prisma filter for cases or results. One made from a run is read by those who may read that run. */
export type Readable = ReturnType<typeof valuesSeenBy>;

export interface OpenSet {
  set: EvaluationSet;
  readable: Readable;
}

/** `thing` is what the caller asked for, which an outsider is told does not exist. */
export async function openSet(
  actor: Actor,
  id: string | undefined,
  thing = "evaluation set",
): Promise<OpenSet> {
  const set = isPossibleId(id) && (await prisma().evaluationSet.findUnique({ where: { id } }));
  if (!set) throw notFound(thing);
  const role = await authorize(actor, set.projectId, "builder", thing);
  return { set, readable: valuesSeenBy(actor, role) };
}

export async function openEvaluation(
  actor: Actor,
  id: string,
): Promise<OpenSet & { evaluation: Evaluation }> {
  const evaluation = isPossibleId(id) && (await prisma().evaluation.findUnique({ where: { id } }));
  if (!evaluation) throw notFound("evaluation");
  return { ...(await openSet(actor, evaluation.setId, "evaluation")), evaluation };
}
