import { z } from "zod";
import { invalid, notFound, RequestError, type Problem } from "@/lib/core/errors";
import { wantedSlug } from "@/lib/core/workflow/slug";
import { isTestProblem } from "@/lib/core/workflow/tests";
import type { Actor } from "@/lib/platform/access/actor";
import { prisma } from "@/lib/platform/db/client";
import type { Version } from "@/lib/platform/db/generated/client";
import { draftProblems } from "./drafts";
import { findWorkflow, type FoundWorkflow } from "./find-workflow";
import { loadSnapshot, type Snapshot } from "./snapshots";
import type { PublishedWorkflowView, VersionDetail, VersionView } from "./views";

/** Newest first. */
export async function listVersions(actor: Actor, key: string): Promise<VersionView[]> {
  const workflow = await findWorkflow(actor, key, "builder");
  const rows = await prisma().version.findMany({
    where: { workflowId: workflow.id },
    orderBy: { number: "desc" },
  });
  return rows.map((row) => toVersionView(row, workflow));
}

export async function getVersion(
  actor: Actor,
  key: string,
  number: number,
): Promise<VersionDetail> {
  const workflow = await findWorkflow(actor, key, "builder");
  const row = await findVersion(workflow.id, number);
  return {
    ...toVersionView(row, workflow),
    document: (await loadSnapshot(row.snapshotId)).document,
  };
}

/** What going back to a version would publish, and what stands in its way. */
export async function planRollBack(
  workflow: FoundWorkflow,
  number: number,
): Promise<{ snapshot: Snapshot; slug: string; problems: Problem[] }> {
  const version = await findVersion(workflow.id, number);
  const snapshot = await loadSnapshot(version.snapshotId);
  const slug = wantedSlug(snapshot.document) ?? version.slug ?? workflow.slug;
  // It is the way out of a bad publish, so no test stops it, nor a workflow that it only mentions.
  const links = snapshot.links.filter(
    ({ kind, weak }) => !weak || (kind !== "workflow" && kind !== "collection"),
  );
  const problems = await draftProblems(workflow, { slug }, { ...snapshot, links });
  return { snapshot, slug, problems: problems.filter((problem) => !isTestProblem(problem)) };
}

async function findVersion(workflowId: string, number: number): Promise<Version> {
  const isPossible = z.int32().safeParse(number).success;
  const row = isPossible && (await prisma().version.findFirst({ where: { workflowId, number } }));
  if (!row) throw notFound("version");
  return row;
}

function toVersionView(
  { number, note, author, failedTests, createdAt }: Version,
  workflow: FoundWorkflow,
): VersionView {
  const published = number === workflow.version;
  return {
    version: number,
    published,
    note,
    author,
    failed_tests: failedTests,
    created_at: createdAt.toISOString(),
  };
}

/** The published version, or the refusal that says there is none. */
export async function publishedVersion(
  workflow: FoundWorkflow,
): Promise<{ version: number; snapshot: Snapshot }> {
  if (workflow.version === null || workflow.snapshotId === null) {
    const message = `"${workflow.name}" is not published. Publish it, or run its draft.`;
    throw new RequestError(409, "not_published", message);
  }
  return { version: workflow.version, snapshot: await loadSnapshot(workflow.snapshotId) };
}

export async function getPublishedWorkflow(
  actor: Actor,
  key: string,
): Promise<PublishedWorkflowView> {
  const workflow = await findWorkflow(actor, key, "member");
  const { version, snapshot } = await publishedVersion(workflow);
  const { graph, problems } = snapshot;
  if (!graph)
    throw invalid("invalid_workflow", "The published version no longer validates", problems);
  return {
    id: workflow.id,
    project_id: workflow.projectId,
    slug: workflow.slug,
    name: snapshot.name,
    description: snapshot.description,
    version,
    input_schema: graph.inputSchema,
    bound_fields: Object.keys(graph.bindings?.sources ?? {}),
  };
}
