import { notFound } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { parseRequest } from "@/lib/core/parse";
import { analyze, analyzeVersion } from "@/lib/core/workflow/analyze";
import { wantedSlug } from "@/lib/core/workflow/slug";
import { definitions } from "@/lib/nodes/definitions";
import type { Actor } from "@/lib/platform/access/actor";
import { loadCatalog } from "@/lib/projects/catalog";
import { draftProblems } from "@/lib/projects/drafts";
import { findWorkflow, type FoundWorkflow } from "@/lib/projects/find-workflow";
import { loadSnapshots, snapshotId, type Snapshot } from "@/lib/projects/snapshots";
import { getVersion } from "@/lib/projects/versions";
import { loadWorkflow } from "@/lib/projects/workflows";
import { adviceOn } from "./advice";
import { agentEffects } from "./agents";
import { brokenCallers } from "./breaks";
import {
  afterDelete,
  afterPublish,
  afterUnpublish,
  stateOf,
  type ProjectState,
} from "./project-state";
import { impactQuerySchema, type Advice, type Impact } from "./views";

/** What a change would do to the project's published workflows. It changes nothing. */
export async function getImpact(actor: Actor, key: string, query: unknown): Promise<Impact> {
  const workflow = await findWorkflow(actor, key, "builder");
  const { change, version } = parseRequest(impactQuerySchema, query);
  const { id: workflowId, projectId } = workflow;
  const catalog = await loadCatalog(projectId);
  const snapshots = await loadSnapshots(catalog.workflows.flatMap((it) => it.snapshotId ?? []));
  const before = stateOf(catalog, snapshots);
  const listed = catalog.workflowsByKey.get(workflowId);
  if (!listed) throw notFound("workflow");

  function impactOf(after: ProjectState, advice: Advice[] = []): Impact {
    const comparison = { workflowId, before, after };
    const [agents, breaks] = [agentEffects(comparison), brokenCallers(comparison)];
    return { project_id: projectId, blocked: false, agents, breaks, advice };
  }

  if (change === "delete") return impactOf(afterDelete(before, workflowId));
  if (change === "unpublish") return impactOf(afterUnpublish(before, workflowId));
  const { snapshot, slug, isBlocked } = await proposalOf(actor, workflow, version);
  const advice = adviceOn(snapshot, workflowId, before);
  if (isBlocked) return { project_id: projectId, blocked: true, agents: [], breaks: [], advice };
  return impactOf(afterPublish(before, { ...listed, slug }, snapshot), advice);
}

/** What would be published: the draft, or an older version, which leaves the slug as it is. */
async function proposalOf(
  actor: Actor,
  workflow: FoundWorkflow,
  version: number | undefined,
): Promise<{ snapshot: Snapshot; slug: string; isBlocked: boolean }> {
  const isDraft = version === undefined;
  const document = isDraft
    ? ((await loadWorkflow(workflow.id)).draft as JsonObject)
    : (await getVersion(actor, workflow.id, version)).document;
  const id = snapshotId(workflow.projectId, document);
  const snapshot = { ...(isDraft ? analyze : analyzeVersion)(document, definitions), id, document };
  const wanted = wantedSlug(document);
  const owner = isDraft ? workflow : { ...workflow, slug: wanted };
  const problems = await draftProblems(owner, document, snapshot);
  return { snapshot, slug: (isDraft && wanted) || workflow.slug, isBlocked: problems.length > 0 };
}
