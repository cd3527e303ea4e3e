import { z } from "zod";
import { invalid, type Problem, type Warning } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import { wantedSlug } from "@/lib/core/workflow/slug";
import { passGate } from "@/lib/features/testing/gate";
import { syncTriggers } from "@/lib/features/triggers/sync";
import type { Actor } from "@/lib/platform/access/actor";
import { recordChange } from "@/lib/platform/access/audit";
import type { Transaction } from "@/lib/platform/db/client";
import type { Workflow } from "@/lib/platform/db/generated/client";
import { draftProblems, listName, slugTaken } from "@/lib/projects/drafts";
import { findWorkflow, type FoundWorkflow } from "@/lib/projects/find-workflow";
import { changeProject } from "@/lib/projects/revision";
import { storeSnapshot } from "@/lib/projects/snapshots";
import { planRollBack } from "@/lib/projects/versions";
import { analyzeDraft, loadWorkflow, staleRevision } from "@/lib/projects/workflows";

export const publishSchema = closedObject({
  note: plainText(2000).nullish(),
  /** Publishes this older version again. */
  version: z.int32().nullish(),
  /** Refuses to publish unless the draft is still at this revision. */
  revision: z.int32().nullish(),
  /** Publishes although tests fail. */
  force: z.boolean().nullish(),
});

export async function publishWorkflow(
  actor: Actor,
  key: string,
  body: unknown,
): Promise<{ version: number; warnings?: Warning[] }> {
  const workflow = await findWorkflow(actor, key, "builder");
  const { note, version, revision, force } = parseRequest(publishSchema, body);
  if (typeof version === "number") return rollBack(actor, workflow, version);

  const row = await loadWorkflow(workflow.id);
  if (typeof revision === "number" && revision !== row.revision)
    throw staleRevision(revision, row.revision);
  const draft = row.draft as JsonObject;
  refuseProblems(await draftProblems(row, draft, await analyzeDraft(draft)));
  // The draft that was read above is both tested and frozen, whatever is saved meanwhile.
  const tested = { id: row.id, slug: wantedSlug(draft) ?? row.slug, document: draft };
  const { failedTests, warnings } = await passGate(actor, row.projectId, [tested], {
    force: force ?? false,
  });
  return changeProject(row.projectId, async (transaction, projectRevision) => ({
    version: await freezeDraft(transaction, row, {
      actor,
      note: note ?? "",
      projectRevision,
      failedTests,
    }),
    ...(warnings.length > 0 && { warnings }),
  }));
}

interface Publication {
  actor: Actor;
  note: string;
  projectRevision: number;
  /** Those that it is published in spite of. */
  failedTests?: string[];
}

/** Makes the draft of `row`, which has been checked, the next version, unless it is the published one. */
export async function freezeDraft(
  transaction: Transaction,
  row: Workflow,
  { actor, note, projectRevision, failedTests = [] }: Publication,
): Promise<number> {
  const { id, projectId } = row;
  const draft = row.draft as JsonObject;
  const current = await loadWorkflow(id, transaction);
  const slug = wantedSlug(draft) ?? current.slug;
  await prepareSlug(transaction, current, slug);
  const snapshotId = await storeSnapshot(projectId, draft, transaction);
  const same = { workflowId: id, number: current.publishedVersion ?? 0, snapshotId };
  if (slug === current.slug && (await transaction.version.count({ where: same })))
    return same.number;
  const latest = await transaction.version.aggregate({
    where: { workflowId: id },
    _max: { number: true },
  });
  const number = (latest._max.number ?? 0) + 1;
  await transaction.version.create({
    data: { workflowId: id, number, snapshotId, slug, author: actor.name, note, failedTests },
  });
  await transaction.workflow.updateMany({
    where: { id },
    data: {
      slug,
      publishedVersion: number,
      publishedName: row.name,
      publicationOrder: current.publicationOrder ?? projectRevision,
    },
  });
  await syncTriggers(transaction, id, draft);
  const details: JsonObject = { version: number, note };
  if (failedTests.length > 0) details.failed_tests = failedTests;
  const change = { projectId, subject: { id, name: row.name }, details };
  await recordChange(actor, { ...change, action: "workflow.published" }, transaction);
  return number;
}

async function prepareSlug(
  transaction: Transaction,
  current: Workflow,
  slug: string,
): Promise<void> {
  if (slug === current.slug) return;
  if (await transaction.workflow.count({ where: { projectId: current.projectId, slug } }))
    refuseProblems([slugTaken(slug)]);
  // The first release stored no slug with a version.
  await transaction.version.updateMany({
    where: { workflowId: current.id, slug: null },
    data: { slug: current.slug },
  });
}

async function rollBack(
  actor: Actor,
  workflow: FoundWorkflow,
  version: number,
): Promise<{ version: number }> {
  const { id, projectId, name } = workflow;
  const { snapshot, slug, problems } = await planRollBack(workflow, version);
  refuseProblems(problems);
  await changeProject(projectId, async (transaction) => {
    const current = await loadWorkflow(id, transaction);
    if (current.publishedVersion === version) return;
    await prepareSlug(transaction, current, slug);
    await transaction.workflow.update({
      where: { id },
      data: { slug, publishedVersion: version, publishedName: listName(snapshot) },
    });
    await syncTriggers(transaction, id, snapshot.document);
    const change = { projectId, subject: { id, name }, details: { version } };
    await recordChange(actor, { ...change, action: "workflow.rolled_back" }, transaction);
  });
  return { version };
}

export function refuseProblems(problems: Problem[]): void {
  if (problems.length > 0) throw invalid("invalid_workflow", "It cannot be published", problems);
}

export async function unpublishWorkflow(actor: Actor, key: string): Promise<{ version: null }> {
  const { id, projectId, name, version } = await findWorkflow(actor, key, "builder");
  await changeProject(projectId, async (transaction) => {
    const { count } = await transaction.workflow.updateMany({
      where: { id, publishedVersion: { not: null } },
      data: { publishedVersion: null },
    });
    if (count === 0) return;
    await syncTriggers(transaction, id, null);
    const change = { projectId, subject: { id, name }, details: { version } };
    await recordChange(actor, { ...change, action: "workflow.unpublished" }, transaction);
  });
  return { version: null };
}
