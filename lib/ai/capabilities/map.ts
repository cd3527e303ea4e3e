import { z } from "zod";
import { isJsonObject, objectOf, type JsonObject } from "@/lib/core/json";
import { configOf } from "@/lib/core/workflow/config-keys";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { database } from "@/lib/platform/db/client";
import { loadSnapshots } from "@/lib/projects/snapshots";
import { loadOffer } from "./candidates";
import { discover, type DiscoveryOptions } from "./discovery";
import { nodeRulesOf } from "./node-rules";
import type { Candidate, CapabilityMap, MappedAgent, Reach } from "./views";

const SUPER_AGENT = "orchestrator";

/** A draft may hold anything, so a key that cannot be read counts as not set. */
const agentSchema = z.object({
  name: z.string().trim().min(1).nullable().catch(null),
  disabled_capability_ids: z.array(z.string()).catch([]),
  approval_capability_ids: z.array(z.string()).catch([]),
  max_capability_calls: z.number().catch(Infinity),
});

/** What each Super Agent would be offered if it ran now, as the first run of its chain. */
export async function mapCapabilities(actor: Actor, projectId: string): Promise<CapabilityMap> {
  await authorizeProject(actor, projectId, "builder");
  const { candidates } = await loadOffer(projectId);
  const [snapshots, drafts] = await Promise.all([
    loadSnapshots(candidates.flatMap(({ published }) => published?.snapshot_id ?? [])),
    loadUnpublishedDrafts(projectId),
  ]);
  const agents = candidates.flatMap((owner) => {
    const document = owner.published
      ? snapshots.get(owner.published.snapshot_id)?.document
      : drafts.get(owner.workflow_id);
    const nodes = Array.isArray(document?.nodes) ? document.nodes.filter(isJsonObject) : [];
    return nodes
      .filter(({ type, id }) => type === SUPER_AGENT && typeof id === "string")
      .map((node) => mapAgent(node, owner, candidates));
  });
  const workflows = candidates.map(({ workflow_id, workflow_name, slug, published }) => ({
    id: workflow_id,
    name: workflow_name,
    slug,
    published_version: published?.version ?? null,
    tags: published?.tags ?? [],
    groups: published?.groups ?? [],
  }));
  return { workflows, agents };
}

/** Only those that may hold a Super Agent. */
async function loadUnpublishedDrafts(projectId: string): Promise<Map<string, JsonObject>> {
  const { rows } = await database().pool.query<{ id: string; draft: JsonObject }>(
    `SELECT id, draft FROM workflows
     WHERE project_id = $1 AND published_version IS NULL AND strpos(draft::text, $2) > 0`,
    [projectId, JSON.stringify(SUPER_AGENT)],
  );
  return new Map(rows.map(({ id, draft }) => [id, draft]));
}

/** For a Super Agent with this configuration, as the first run of its chain. */
export function discoveryOptionsOf(workflowId: string, config: unknown): DiscoveryOptions {
  const { disabled_capability_ids: disabled, max_capability_calls: maxCalls } = agentSchema.parse(
    objectOf(config),
  );
  return { workflowId, ancestors: [], disabled, maxCalls, ...nodeRulesOf(config) };
}

function mapAgent(node: JsonObject, owner: Candidate, candidates: Candidate[]): MappedAgent {
  const config = agentSchema.parse(configOf(node));
  const approvals = new Set(config.approval_capability_ids);
  const verdicts = discover(candidates, discoveryOptionsOf(owner.workflow_id, configOf(node)));
  return {
    workflow_id: owner.workflow_id,
    workflow_name: owner.workflow_name,
    node_id: node.id as string,
    node_name: config.name,
    version: owner.published?.version ?? null,
    reach: verdicts.map(({ candidate: { workflow_id, slug, published }, reason }): Reach => {
      const isApproved =
        published?.needs_approval || approvals.has(workflow_id) || approvals.has(slug);
      return reason ?? (isApproved ? "needs approval" : "callable");
    }),
  };
}
