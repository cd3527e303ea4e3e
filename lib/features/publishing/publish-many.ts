// Publishes many drafts as one change. One by one, each would read the whole project again.
import { notFound, RequestError } from "@/lib/core/errors";
import { groupBy } from "@/lib/core/group-by";
import type { JsonObject } from "@/lib/core/json";
import { analyze, type Analysis } from "@/lib/core/workflow/analyze";
import { wantedSlug } from "@/lib/core/workflow/slug";
import { passGate, testsFailed } from "@/lib/features/testing/gate";
import type { TestReport } from "@/lib/features/testing/views";
import { definitions } from "@/lib/nodes/definitions";
import type { Actor } from "@/lib/platform/access/actor";
import { prisma, type Transaction } from "@/lib/platform/db/client";
import type { Workflow } from "@/lib/platform/db/generated/client";
import { loadCatalog } from "@/lib/projects/catalog";
import { draftProblems } from "@/lib/projects/drafts";
import { changeProject } from "@/lib/projects/revision";
import { storeSnapshot } from "@/lib/projects/snapshots";
import { freezeDraft, refuseProblems } from "./publishing";

const PATIENCE_PER_DRAFT_MS = 250;

/** By workflow id. */
export type Refusals = Map<string, RequestError>;

interface Draft {
  id: string;
  /** The one that it will have. */
  slug: string;
  document: JsonObject;
  analysis: Analysis;
  row: Workflow;
}

export function refusing(id: string, refusals: Refusals): (error: unknown) => void {
  return (error) => {
    if (!(error instanceof RequestError)) throw error;
    refusals.set(id, error);
  };
}

/** For an actor who may edit the project. Those that cannot be published are added to `refusals`. */
export async function publishMany(
  actor: Actor,
  projectId: string,
  ids: string[],
  refusals: Refusals,
): Promise<void> {
  async function publish(batch: Draft[]): Promise<void> {
    const drafts = await withoutProblems(projectId, batch, refusals);
    const [first] = drafts;
    if (!first) return;
    try {
      await passGate(actor, projectId, drafts, { force: false });
      await freezeAll(actor, projectId, drafts);
    } catch (error) {
      if (drafts.length === 1) return refusing(first.id, refusals)(error);
      if (!(error instanceof RequestError)) throw error;
      const others = withoutFailing(drafts, error, refusals);
      if (others.length < drafts.length) return publish(others);
      // The error does not say whose fault it is, as when the test of a caller fails.
      const half = Math.ceil(drafts.length / 2);
      await publish(drafts.slice(0, half));
      await publish(drafts.slice(half));
    }
  }
  await publish(calleesFirst(await loadDrafts(ids, refusals)));
}

async function loadDrafts(ids: string[], refusals: Refusals): Promise<Draft[]> {
  const drafts: Draft[] = [];
  for (const id of ids) {
    const row = await prisma().workflow.findUnique({ where: { id } });
    if (!row) {
      refusals.set(id, notFound("workflow"));
      continue;
    }
    const document = row.draft as JsonObject;
    const slug = wantedSlug(document) ?? row.slug;
    drafts.push({ id, slug, document, analysis: analyze(document, definitions), row });
  }
  return drafts;
}

function calleesFirst(drafts: Draft[]): Draft[] {
  const byKey = new Map(drafts.flatMap((it) => [[it.slug, it] as const, [it.id, it] as const]));
  const seen = new Set<Draft>();
  const ordered: Draft[] = [];
  function visit(draft: Draft | undefined): void {
    if (!draft || seen.has(draft)) return;
    seen.add(draft);
    for (const { kind, target, weak } of draft.analysis.links)
      if (kind === "workflow" && !weak) visit(byKey.get(target));
    ordered.push(draft);
  }
  for (const draft of drafts) visit(draft);
  return ordered;
}

/** Checks each against the project as it will be once the sound ones before it are published. */
async function withoutProblems(
  projectId: string,
  drafts: Draft[],
  refusals: Refusals,
): Promise<Draft[]> {
  const catalog = await loadCatalog(projectId);
  const workflowsByKey = new Map(catalog.workflowsByKey);
  const planned = { ...catalog, workflowsByKey };
  async function plan({ id, slug, document, analysis, row }: Draft): Promise<void> {
    refuseProblems(await draftProblems(row, document, analysis, planned));
    const snapshotId = await storeSnapshot(projectId, document);
    const version = (row.publishedVersion ?? 0) + 1;
    const published = { id, slug, name: row.name, everPublished: true, version, snapshotId };
    workflowsByKey.delete(row.slug);
    workflowsByKey.set(slug, published).set(id, published);
  }
  for (const draft of drafts) await plan(draft).catch(refusing(draft.id, refusals));
  return drafts.filter(({ id }) => !refusals.has(id));
}

/** Refuses those whose own tests failed. */
function withoutFailing(drafts: Draft[], { details }: RequestError, refusals: Refusals): Draft[] {
  const results = (details?.report as TestReport | undefined)?.results ?? [];
  const failed = results.filter(({ passed }) => !passed);
  const byWorkflow = groupBy(failed, ({ workflow_id }) => workflow_id);
  return drafts.filter(({ id }) => {
    const own = byWorkflow.get(id);
    if (own) refusals.set(id, testsFailed(own));
    return !own;
  });
}

function freezeAll(actor: Actor, projectId: string, drafts: Draft[]): Promise<void> {
  const change = async (transaction: Transaction, revision: number): Promise<void> => {
    for (const [index, { row }] of drafts.entries())
      await freezeDraft(transaction, row, { actor, note: "", projectRevision: revision + index });
    // Each took a revision of its own, which is its place in the order of publication.
    const data = { revision: revision + drafts.length - 1 };
    await transaction.project.update({ where: { id: projectId }, data });
  };
  return changeProject(projectId, change, drafts.length * PATIENCE_PER_DRAFT_MS);
}
