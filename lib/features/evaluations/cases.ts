import { notFound, RequestError } from "@/lib/core/errors";
import { exceededLimit, overLimit } from "@/lib/core/limits";
import type { Page } from "@/lib/core/page";
import { parseRequest } from "@/lib/core/parse";
import type { Actor } from "@/lib/platform/access/actor";
import { isPossibleId } from "@/lib/platform/access/authorize";
import { isDuplicate, prisma } from "@/lib/platform/db/client";
import type { EvaluationCase } from "@/lib/platform/db/generated/client";
import { settings } from "@/lib/platform/settings/settings";
import { openSet } from "./access";
import { caseView, contentOf, toContent, workflowsOf } from "./case-content";
import { after, pageOf } from "./paging";
import { columnsOf, storeCases } from "./store-cases";
import {
  addCasesSchema,
  caseUpdateSchema,
  pageQuerySchema,
  type Added,
  type CaseInput,
  type CaseView,
} from "./views";

export async function listCases(
  actor: Actor,
  setId: string,
  query: Record<string, string>,
): Promise<Page<CaseView>> {
  const { set, readable } = await openSet(actor, setId);
  const { cursor, limit } = parseRequest(pageQuerySchema, query);
  const rows = await prisma().evaluationCase.findMany({
    where: { setId, ...readable, ...after(cursor) },
    orderBy: { position: "asc" },
    take: limit + 1,
  });
  const workflows = await workflowsOf(set.projectId);
  return pageOf(rows, limit, (row) => caseView(row, workflows));
}

export async function addCases(actor: Actor, setId: string, body: unknown): Promise<Added> {
  const { set } = await openSet(actor, setId);
  const { cases } = parseRequest(addCasesSchema, body);
  cases.forEach(checkAttributes);
  const workflows = await workflowsOf(set.projectId);
  const given = cases.map((input, index) => {
    const place = `cases.${index}`;
    return { place, content: toContent(input, workflows, cases.length > 1 ? `In ${place}: ` : "") };
  });
  return { ...(await storeCases(set, given)), notes: [] };
}

export async function updateCase(actor: Actor, id: string, body: unknown): Promise<CaseView> {
  const row = await openCase(actor, id);
  const changes = parseRequest(caseUpdateSchema, body);
  checkAttributes(changes);
  if (row.sourceId && Object.keys(changes).some((key) => key.startsWith("user_"))) {
    const message = "A case that was made from a run keeps that run's user.";
    throw new RequestError(422, "invalid_request", message);
  }
  const workflows = await workflowsOf(row.projectId);
  const { capabilities, user } = contentOf(row);
  const edited = toContent({ ...caseView(row, workflows), capabilities, ...changes }, workflows);
  const data = columnsOf(row.sourceId ? { ...edited, user } : edited, row.sourceId);
  const [updated] = await prisma()
    .evaluationCase.updateManyAndReturn({ where: { id }, data })
    .catch((error: unknown) => {
      const message = "Another case of this set has the same question and user.";
      throw isDuplicate(error) ? new RequestError(409, "duplicate_case", message) : error;
    });
  if (!updated) throw notFound("case");
  return caseView(updated, workflows);
}

export async function deleteCase(actor: Actor, id: string): Promise<void> {
  await openCase(actor, id);
  await prisma().evaluationCase.deleteMany({ where: { id } });
}

async function openCase(actor: Actor, id: string): Promise<EvaluationCase> {
  const cases = prisma().evaluationCase;
  const row = isPossibleId(id) ? await cases.findUnique({ where: { id } }) : null;
  const { readable } = await openSet(actor, row?.setId, "case");
  if (!row || !(await cases.count({ where: { id, ...readable } }))) throw notFound("case");
  return row;
}

function checkAttributes({ user_attributes }: Partial<CaseInput>): void {
  const { limits } = settings();
  const exceeded = user_attributes && exceededLimit(user_attributes, limits);
  if (exceeded) throw overLimit("user_attributes", limits, exceeded);
}
