import { notFound } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { parseRequest } from "@/lib/core/parse";
import { analyze } from "@/lib/core/workflow/analyze";
import { wantedSlug } from "@/lib/core/workflow/slug";
import { definitions } from "@/lib/nodes/definitions";
import { isKeptKey, type Actor } from "@/lib/platform/access/actor";
import { keptToWorkflows } from "@/lib/platform/access/authorize";
import { loadCatalog } from "@/lib/projects/catalog";
import type { Proposal } from "@/lib/projects/changed-catalog";
import { draftProblems } from "@/lib/projects/drafts";
import { findWorkflow, type FoundWorkflow } from "@/lib/projects/find-workflow";
import { loadSnapshots, snapshotId } from "@/lib/projects/snapshots";
import { planRollBack } from "@/lib/projects/versions";
import { loadWorkflow } from "@/lib/projects/workflows";
import { adviceOn } from "./advice";
import { agentEffects } from "./agents";
import { brokenCallers } from "./breaks";
import { brokenTests } from "./broken-tests";
import {
  afterDelete,
  afterPublish,
  afterUnpublish,
  stateOf,
  type Comparison,
  type ProjectState,
} from "./project-state";
import { impactQuerySchema, type Impact } from "./views";

/** What a change would do to the project's published workflows. It changes nothing. */
export async function getImpact(actor: Actor, key: string, query: unknown): Promise<Impact> {
  const workflow = await findWorkflow(actor, key, "builder");
  if (isKeptKey(actor)) throw keptToWorkflows();
  const { change, version } = parseRequest(impactQuerySchema, query);
  const { id, projectId } = workflow;
  const before = await loadState(projectId);
  if (!before.catalog.workflowsByKey.has(id)) throw notFound("workflow");
  const impactOf = (after: ProjectState): Promise<Impact> =>
    compare(projectId, { changed: new Set([id]), before, after });

  if (change === "delete") return impactOf(afterDelete(before, id));
  if (change === "unpublish") return impactOf(afterUnpublish(before, id));
  const { snapshot, slug, problems } =
    version === undefined ? await planPublish(workflow) : await planRollBack(workflow, version);
  const advice = adviceOn(snapshot, id, before);
  if (problems.length > 0)
    return { project_id: projectId, blocked: true, agents: [], breaks: [], tests: [], advice };
  return { ...(await impactOf(afterPublish(before, [{ id, slug, snapshot }]))), advice };
}

/** What publishing these together would do, for a caller who has authorised. It gives no advice. */
export async function impactOfAll(projectId: string, proposals: Proposal[]): Promise<Impact> {
  const before = await loadState(projectId);
  const changed = new Set(proposals.map(({ id }) => id));
  return compare(projectId, { changed, before, after: afterPublish(before, proposals) });
}

async function loadState(projectId: string): Promise<ProjectState> {
  const catalog = await loadCatalog(projectId);
  return stateOf(
    catalog,
    await loadSnapshots(catalog.workflows.flatMap((it) => it.snapshotId ?? [])),
  );
}

async function compare(projectId: string, comparison: Comparison): Promise<Impact> {
  return {
    project_id: projectId,
    blocked: false,
    agents: agentEffects(comparison),
    breaks: brokenCallers(comparison),
    tests: await brokenTests(projectId, comparison),
    advice: [],
  };
}

async function planPublish(workflow: FoundWorkflow): ReturnType<typeof planRollBack> {
  const document = (await loadWorkflow(workflow.id)).draft as JsonObject;
  const id = snapshotId(workflow.projectId, document);
  const snapshot = { ...analyze(document, definitions), id, document };
  const problems = await draftProblems(workflow, document, snapshot);
  return { snapshot, slug: wantedSlug(document) ?? workflow.slug, problems };
}
