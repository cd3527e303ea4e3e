import { LRUCache } from "lru-cache";
import type { StandIn } from "@/lib/core/rehearsal";
import type { PinnedLink, PinnedLinks } from "@/lib/core/run";
import { wantedSlug } from "@/lib/core/workflow/slug";
import { loadCatalog, type Catalog } from "@/lib/projects/catalog";
import { withPublished } from "@/lib/projects/changed-catalog";
import { loadSnapshots } from "@/lib/projects/snapshots";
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
  const current = catalog.workflowsByKey.get(standIn.workflow_id);
  const after =
    current && draft
      ? withPublished(
          catalog,
          { ...current, slug: wantedSlug(draft.document) ?? current.slug },
          draft.id,
        )
      : catalog;
  const built = buildOffer(after, snapshots);
  const offer: Offer = { ...built, pinLinks: (links) => asDraft(built.pinLinks(links), standIn) };
  cache.set(key, offer);
  return offer;
}

/** A run of the stand-in is a run of a draft, which has no version. */
function asDraft(links: PinnedLinks, { workflow_id }: StandIn): PinnedLinks {
  const unnumbered = (link: PinnedLink): PinnedLink =>
    link.published && link.workflow_id === workflow_id
      ? { ...link, published: { ...link.published, version: null } }
      : link;
  return Object.fromEntries(Object.entries(links).map(([key, link]) => [key, unnumbered(link)]));
}
