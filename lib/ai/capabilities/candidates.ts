import type { InputBindings } from "@/lib/core/node-definition";
import type { PinnedLink, PinnedLinks } from "@/lib/core/run";
import type { Link } from "@/lib/core/workflow/analyze";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import {
  loadCatalog,
  projectProblems,
  type Catalog,
  type CatalogWorkflow,
} from "@/lib/projects/catalog";
import { loadSnapshots, type Snapshot } from "@/lib/projects/snapshots";
import { toolNames, toolOf } from "./tool";
import type { Candidate } from "./views";

/** A project's workflows as agents see them, at one revision of the project. */
export interface Offer {
  candidates: Candidate[];
  /** Pins all that these links reach, directly or through other workflows. */
  pinLinks: (links: Link[]) => PinnedLinks;
  /** The links of a candidate's published version. */
  linksOf: (workflowId: string) => Link[];
  bindingsOf: (workflowId: string) => InputBindings | undefined;
}

/** Something that a workflow has by itself, or through what it calls. */
interface Quality {
  has: (snapshot: Snapshot) => boolean;
  passesThrough: (link: Link) => boolean;
}

const WAITING: Quality = {
  has: ({ traits }) => traits.has("waits_for_person"),
  // Nobody waits for a person in a child that goes on alone.
  passesThrough: ({ detached }) => !detached,
};
const ORCHESTRATING: Quality = {
  has: ({ traits }) => traits.has("orchestrates"),
  passesThrough: () => true,
};
const ASKING: Quality = {
  has: ({ needsApproval }) => needsApproval,
  // A node that runs a workflow asks nobody, whereas an Agent asks before it calls its tool.
  passesThrough: ({ runs }) => runs === true,
};

const offers = new WeakMap<Catalog, Offer>();

export async function loadOffer(projectId: string): Promise<Offer> {
  const catalog = await loadCatalog(projectId);
  let offer = offers.get(catalog);
  if (!offer) {
    const snapshots = await loadSnapshots(catalog.workflows.flatMap((it) => it.snapshotId ?? []));
    offer = buildOffer(catalog, snapshots);
    offers.set(catalog, offer);
  }
  return offer;
}

export async function listCandidates(actor: Actor, projectId: string): Promise<Candidate[]> {
  await authorizeProject(actor, projectId, "builder");
  return (await loadOffer(projectId)).candidates;
}

export function buildOffer(catalog: Catalog, snapshots: Map<string, Snapshot>): Offer {
  // An unpublished workflow keeps its name, so that taking it away renames no other.
  const named = catalog.workflows.filter((workflow) => workflow.everPublished);
  const names = toolNames(named.map((workflow) => workflow.slug));
  const nameOf = new Map(named.map((workflow, index) => [workflow, names[index] ?? ""]));
  const snapshotOf = (workflow?: CatalogWorkflow): Snapshot | undefined =>
    snapshots.get(workflow?.snapshotId ?? "");
  const linksOf = (id: string): Link[] => snapshotOf(catalog.workflowsByKey.get(id))?.links ?? [];
  const bindingsOf = (id: string): InputBindings | undefined =>
    snapshotOf(catalog.workflowsByKey.get(id))?.graph?.bindings ?? undefined;

  const waiting = carriersOf(WAITING, catalog, snapshotOf);
  const orchestrating = carriersOf(ORCHESTRATING, catalog, snapshotOf);
  const asking = carriersOf(ASKING, catalog, snapshotOf);

  function toCandidate(workflow: CatalogWorkflow): Candidate {
    const snapshot = snapshotOf(workflow);
    const basics = {
      workflow_id: workflow.id,
      workflow_name: snapshot?.name ?? workflow.name,
      slug: workflow.slug,
    };
    if (!snapshot || workflow.version === null) return { ...basics, published: null };
    const needed = snapshot.links.filter((link) => !link.weak);
    const graph =
      projectProblems({ ...snapshot, links: needed }, catalog).length === 0 ? snapshot.graph : null;
    const published = {
      version: workflow.version,
      snapshot_id: snapshot.id,
      tool: graph && toolOf(nameOf.get(workflow) ?? "", snapshot, graph.inputSchema),
      input_schema: snapshot.graph?.inputSchema ?? null,
      tags: snapshot.tags,
      groups: snapshot.groups,
      needs_approval: asking.has(workflow),
      offered_to_agents: snapshot.waysIn.includes("agent"),
      open_to_workflows: snapshot.waysIn.includes("workflow"),
      contains_human_task: waiting.has(workflow),
      contains_orchestrator: orchestrating.has(workflow),
    };
    return { ...basics, published };
  }

  function toPinnedLink(workflow: CatalogWorkflow, target: string): PinnedLink {
    const snapshot = snapshotOf(workflow);
    const workflow_name = snapshot?.name ?? workflow.publishedName ?? target;
    const basics = { workflow_id: workflow.id, workflow_name };
    if (!snapshot) return { ...basics, published: null };
    const tool_name = nameOf.get(workflow) ?? "";
    return {
      ...basics,
      published: { ...basics, version: workflow.version, snapshot_id: snapshot.id, tool_name },
      ...(asking.has(workflow) && { needs_approval: true }),
    };
  }

  function pinLinks(links: Link[]): PinnedLinks {
    const pinned = new Map<string, PinnedLink>();
    // The set grows while it is walked.
    const targets = new Set(calledBy(links));
    for (const target of targets) {
      const workflow = catalog.workflowsByKey.get(target);
      if (!workflow) continue;
      pinned.set(target, toPinnedLink(workflow, target));
      for (const next of calledBy(linksOf(workflow.id))) targets.add(next);
    }
    return Object.fromEntries(pinned);
  }

  return { candidates: catalog.workflows.map(toCandidate), pinLinks, linksOf, bindingsOf };
}

/** The ids and slugs of the workflows that these links call. */
export function calledBy(links: Link[]): string[] {
  return links.filter((link) => link.kind === "workflow" && !link.weak).map((link) => link.target);
}

/** The workflows that have the quality, or that call one that has it, however indirectly. */
function carriersOf(
  { has, passesThrough }: Quality,
  catalog: Catalog,
  snapshotOf: (workflow: CatalogWorkflow) => Snapshot | undefined,
): Set<CatalogWorkflow> {
  const callers = new Map(catalog.workflows.map((workflow) => [workflow, [] as CatalogWorkflow[]]));
  for (const caller of catalog.workflows) {
    const links = snapshotOf(caller)?.links ?? [];
    for (const target of calledBy(links.filter(passesThrough))) {
      const called = catalog.workflowsByKey.get(target);
      if (called) callers.get(called)?.push(caller);
    }
  }
  const carriers = new Set(
    catalog.workflows.filter((workflow) => {
      const snapshot = snapshotOf(workflow);
      return snapshot && has(snapshot);
    }),
  );
  for (const carrier of carriers)
    for (const caller of callers.get(carrier) ?? []) carriers.add(caller);
  return carriers;
}
