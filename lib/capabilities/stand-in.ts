import { LRUCache } from "lru-cache";
import type { StandIn } from "@/lib/contract/rehearsal";
import type { PinnedLink, PinnedLinks } from "@/lib/contract/run";
import { loadCatalog, type Catalog, type CatalogWorkflow } from "@/lib/projects/catalog";
import { loadSnapshots, type Snapshot } from "@/lib/projects/snapshots";
import { wantedSlug } from "@/lib/workflow/slug";
import { buildOffer, loadOffer, type Offer } from "./candidates";

const DRAFTS_KEPT = 4;

/** Apart from the offers that real runs read. */
const offers = new WeakMap<Catalog, LRUCache<string, Offer>>();

/** The project's offer as it would be if the stand-in were published. */
export async function loadOfferWith(projectId: string, standIn: StandIn | null): Promise<Offer> {
  if (!standIn) return loadOffer(projectId);
  const catalog = await loadCatalog(projectId);
  const cache = offers.get(catalog) ?? new LRUCache<string, Offer>({ max: DRAFTS_KEPT });
  offers.set(catalog, cache);
  const key = `${standIn.workflow_id} ${standIn.snapshot_id}`;
  const cached = cache.get(key);
  if (cached) return cached;

  const published = catalog.workflows.flatMap((workflow) => workflow.snapshotId ?? []);
  const snapshots = await loadSnapshots([...published, standIn.snapshot_id]);
  const draft = snapshots.get(standIn.snapshot_id);
  const built = buildOffer(withPublished(catalog, standIn.workflow_id, draft), snapshots);
  const offer: Offer = { ...built, pinLinks: (links) => asDraft(built.pinLinks(links), standIn) };
  cache.set(key, offer);
  return offer;
}

function withPublished(catalog: Catalog, id: string, draft: Snapshot | undefined): Catalog {
  const current = catalog.workflowsByKey.get(id);
  if (!current || !draft) return catalog;
  const next: CatalogWorkflow = {
    ...current,
    slug: wantedSlug(draft.document) ?? current.slug,
    everPublished: true,
    version: (current.version ?? 0) + 1,
    snapshotId: draft.id,
  };
  const all = catalog.workflows.map((workflow) => (workflow === current ? next : workflow));
  // A first publication comes after all the others.
  const workflows = [
    ...all.filter((it) => it.everPublished),
    ...all.filter((it) => !it.everPublished),
  ];
  const workflowsByKey = new Map([
    ...workflows.map((workflow) => [workflow.slug, workflow] as const),
    ...workflows.map((workflow) => [workflow.id, workflow] as const),
  ]);
  return { ...catalog, workflows, workflowsByKey };
}

/** A run of the stand-in is a run of a draft, which has no version. */
function asDraft(links: PinnedLinks, { workflow_id }: StandIn): PinnedLinks {
  const unnumbered = (link: PinnedLink): PinnedLink =>
    link.published && link.workflow_id === workflow_id
      ? { ...link, published: { ...link.published, version: null } }
      : link;
  return Object.fromEntries(Object.entries(links).map(([key, link]) => [key, unnumbered(link)]));
}
