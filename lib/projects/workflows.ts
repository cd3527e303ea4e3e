import anyAscii from "any-ascii";
import { z } from "zod";
import { notFound, RequestError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { jsonObject, parseRequest } from "@/lib/core/parse";
import { analyze, type Analysis } from "@/lib/core/workflow/analyze";
import {
  asDocument,
  documentTooLarge,
  readDocument,
  schemaFields,
} from "@/lib/core/workflow/read-document";
import { freeSlug, slugBase, wantedSlug } from "@/lib/core/workflow/slug";
import { isKeptKey, type Actor } from "@/lib/platform/access/actor";
import { recordChange } from "@/lib/platform/access/audit";
import { authorizeProject, keptToWorkflows } from "@/lib/platform/access/authorize";
import { prisma, type Transaction } from "@/lib/platform/db/client";
import type { Workflow } from "@/lib/platform/db/generated/client";
import { settings } from "@/lib/platform/settings/settings";
import { draftColumns, draftProblems, slugProblem, slugTaken } from "./drafts";
import { findWorkflow } from "./find-workflow";
import { nodeTypes } from "./node-types";
import { prepareSchemas } from "./prepare-schemas";
import { changeProject } from "./revision";
import type { WorkflowView } from "./views";

/** Open to other keys, so that a reply can be edited and sent back as it is. */
export const saveSchema = z.object({ revision: z.int32(), draft: jsonObject });

export async function analyzeDraft(draft: JsonObject): Promise<Analysis> {
  await prepareSchemas(draft);
  return analyze(draft, nodeTypes());
}

/** `document` is the document itself, or its text as JSON or YAML. */
export async function createWorkflow(
  actor: Actor,
  projectId: string,
  document: unknown,
): Promise<WorkflowView> {
  await authorizeProject(actor, projectId, "builder");
  const { limits } = settings();
  const draft =
    typeof document === "string" ? readDocument(document, limits) : asDocument(document, limits);
  const analysis = await analyzeDraft(draft);
  const row = await changeProject(projectId, (transaction) =>
    insertWorkflow(transaction, projectId, draft, analysis),
  );
  return toView(row, analysis, null);
}

export async function insertWorkflow(
  transaction: Transaction,
  projectId: string,
  draft: JsonObject,
  analysis: Analysis,
): Promise<Workflow> {
  const columns = draftColumns(projectId, draft, analysis);
  const wanted = wantedSlug(draft);
  const asciiName = anyAscii(columns.name);
  // A suffix may replace the end of a long slug, so only its start is certain.
  const similar = await transaction.workflow.findMany({
    where: { projectId, slug: wanted ?? { startsWith: slugBase(asciiName).slice(0, 90) } },
    select: { slug: true },
  });
  if (wanted && similar.length > 0) {
    const problem = slugTaken(wanted);
    throw new RequestError(409, problem.code, problem.message, [problem]);
  }
  const slug = wanted ?? freeSlug(asciiName, new Set(similar.map((it) => it.slug)));
  return transaction.workflow.create({ data: { ...columns, projectId, slug } });
}

export async function getWorkflow(actor: Actor, key: string): Promise<WorkflowView> {
  const { id, snapshotId } = await findWorkflow(actor, key, "builder");
  const row = await loadWorkflow(id);
  return toView(row, await analyzeDraft(row.draft as JsonObject), snapshotId);
}

export async function loadWorkflow(id: string, client: Transaction = prisma()): Promise<Workflow> {
  const row = await client.workflow.findUnique({ where: { id } });
  if (!row) throw notFound("workflow");
  return row;
}

/** Keeps the draft as typed, problems and all, unless it was made from a stale revision. */
export async function saveDraft(actor: Actor, key: string, body: unknown): Promise<WorkflowView> {
  const workflow = await findWorkflow(actor, key, "builder");
  const { id, projectId } = workflow;
  // It could make the draft call any other.
  if (isKeptKey(actor)) throw keptToWorkflows();
  const { revision, draft } = parseRequest(saveSchema, body);
  await checkLimits(id, draft);
  const analysis = await analyzeDraft(draft);
  const columns = draftColumns(projectId, draft, analysis);
  // Callers rely on a published workflow's slug, so that one changes with its next publish.
  const mayChange = workflow.version === null && !(await slugProblem(workflow, draft));
  const newSlug = mayChange ? wantedSlug(draft) : null;

  const save = async (client: Transaction): Promise<Workflow> => {
    const isFree =
      newSlug && !(await client.workflow.count({ where: { projectId, slug: newSlug } }));
    const [row] = await client.workflow.updateManyAndReturn({
      where: { id, revision },
      data: { ...columns, ...(isFree ? { slug: newSlug } : {}), revision: { increment: 1 } },
    });
    if (!row) throw staleRevision(revision, (await loadWorkflow(id, client)).revision);
    return row;
  };

  const changesCatalog =
    columns.name !== workflow.name || (newSlug ?? workflow.slug) !== workflow.slug;
  const row = await (changesCatalog ? changeProject(projectId, save) : save(prisma()));
  return toView(row, analysis, workflow.snapshotId);
}

/** A draft that was stored with more fields than the limit can still be edited, but cannot gain any. */
async function checkLimits(id: string, draft: JsonObject): Promise<void> {
  const { limits } = settings();
  const fields = schemaFields(asDocument(draft, { ...limits, documentFields: Infinity }));
  if (fields <= limits.documentFields) return;
  if (fields > schemaFields((await loadWorkflow(id)).draft as JsonObject))
    throw documentTooLarge(limits, "documentFields");
}

export function staleRevision(given: number, current: number): RequestError {
  const message = `The draft is at revision ${current}, not ${given}: it was saved from somewhere else. Nothing was changed.`;
  return new RequestError(409, "stale_revision", message);
}

/** Its memory goes with it. Its runs stay, with their snapshots, and so do its conversations. */
export async function deleteWorkflow(actor: Actor, key: string): Promise<void> {
  const { id, projectId, name } = await findWorkflow(actor, key, "builder");
  await changeProject(projectId, async (transaction) => {
    const { count } = await transaction.workflow.deleteMany({ where: { id } });
    if (count === 0) return;
    const change = { projectId, subject: { id, name } };
    await recordChange(actor, { ...change, action: "workflow.deleted" }, transaction);
  });
}

async function toView(
  row: Workflow,
  analysis: Analysis,
  publishedSnapshotId: string | null,
): Promise<WorkflowView> {
  const draft = row.draft as JsonObject;
  return {
    id: row.id,
    project_id: row.projectId,
    slug: row.slug,
    name: row.name,
    description: row.description,
    tags: row.tags,
    revision: row.revision,
    draft,
    published_version: row.publishedVersion,
    has_unpublished_changes: row.draftHash !== publishedSnapshotId,
    problems: await draftProblems(row, draft, analysis),
    updated_at: row.updatedAt.toISOString(),
  };
}
