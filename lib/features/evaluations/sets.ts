import { RequestError } from "@/lib/core/errors";
import { parseRequest } from "@/lib/core/parse";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { valuesSeenBy } from "@/lib/platform/access/run-access";
import { isDuplicate, prisma } from "@/lib/platform/db/client";
import type { EvaluationSet } from "@/lib/platform/db/generated/client";
import { loadCatalog } from "@/lib/projects/catalog";
import { openSet, type Readable } from "./access";
import { workflowsOf } from "./case-content";
import { stopEvaluations } from "./start";
import { setInputSchema, setUpdateSchema, type SetView } from "./views";

export async function listSets(actor: Actor, projectId: string): Promise<SetView[]> {
  const role = await authorizeProject(actor, projectId, "builder");
  const sets = await prisma().evaluationSet.findMany({
    where: { projectId },
    orderBy: { name: "asc" },
  });
  return viewsOf(projectId, sets, valuesSeenBy(actor, role));
}

export async function getSet(actor: Actor, id: string): Promise<SetView> {
  const { set, readable } = await openSet(actor, id);
  return (await viewsOf(set.projectId, [set], readable))[0]!;
}

export async function createSet(actor: Actor, projectId: string, body: unknown): Promise<SetView> {
  await authorizeProject(actor, projectId, "builder");
  const { name, workflow_id } = parseRequest(setInputSchema, body);
  const data = { projectId, name, workflowId: (await workflowsOf(projectId)).idOf(workflow_id) };
  const { id } = await prisma().evaluationSet.create({ data }).catch(refuseTakenName);
  return getSet(actor, id);
}

export async function updateSet(actor: Actor, id: string, body: unknown): Promise<SetView> {
  const { set } = await openSet(actor, id);
  const { name, workflow_id } = parseRequest(setUpdateSchema, body);
  const workflowId = workflow_id && (await workflowsOf(set.projectId)).idOf(workflow_id);
  await prisma()
    .evaluationSet.updateMany({ where: { id }, data: { name, workflowId } })
    .catch(refuseTakenName);
  return getSet(actor, id);
}

export async function deleteSet(actor: Actor, id: string): Promise<void> {
  await openSet(actor, id);
  await stopEvaluations(actor, { setId: id });
  await prisma().evaluationSet.deleteMany({ where: { id } });
}

function refuseTakenName(error: unknown): never {
  if (!isDuplicate(error)) throw error;
  throw new RequestError(409, "name_taken", "Another evaluation set has this name.");
}

async function viewsOf(
  projectId: string,
  sets: EvaluationSet[],
  readable: Readable,
): Promise<SetView[]> {
  const count = async (filter: Readable): Promise<Map<string, number>> => {
    const where = { setId: { in: sets.map(({ id }) => id) }, ...filter };
    const rows = await prisma().evaluationCase.groupBy({ by: ["setId"], where, _count: true });
    return new Map(rows.map(({ setId, _count }) => [setId, _count]));
  };
  const [all, open, catalog] = await Promise.all([
    count({}),
    count(readable),
    loadCatalog(projectId),
  ]);
  return sets.map(({ id, name, workflowId, createdAt }) => ({
    id,
    project_id: projectId,
    name,
    workflow_id: workflowId,
    workflow_name: catalog.workflowsByKey.get(workflowId)?.name ?? null,
    cases: all.get(id) ?? 0,
    withheld_cases: Math.max(0, (all.get(id) ?? 0) - (open.get(id) ?? 0)),
    created_at: createdAt.toISOString(),
  }));
}
