import { LRUCache } from "lru-cache";
import type { PinnedLink, PinnedLinks } from "@/lib/core/run";
import { loadCatalog, type Catalog } from "@/lib/projects/catalog";
import { withPublished, type Proposed } from "@/lib/projects/changed-catalog";
import { loadSnapshot, loadSnapshots, storeSnapshot } from "@/lib/projects/snapshots";
import { buildOffer, loadOffer, type Offer } from "./candidates";

const OFFERS_KEPT = 4;

export interface TestOffer extends Offer {
  /** The ids of the workflows whose drafts stand in. */
  drafted?: Set<string>;
}

/** Apart from the offers that real runs read. */
const offers = new WeakMap<Catalog, LRUCache<string, TestOffer>>();

/** Stored once, since an import may have thousands and each run of its tests names them all. */
export function storeStandIns(projectId: string, drafts: Proposed[]): Promise<string> {
  return storeSnapshot(projectId, { drafts });
}

/** The project's offer as it would be if the stand-ins were published. */
export async function loadOfferWith(projectId: string, standIns?: string): Promise<TestOffer> {
  if (!standIns) return loadOffer(projectId);
  const catalog = await loadCatalog(projectId);
  const cache = offers.get(catalog) ?? new LRUCache<string, TestOffer>({ max: OFFERS_KEPT });
  offers.set(catalog, cache);
  const cached = cache.get(standIns);
  if (cached) return cached;

  const drafts = (await loadSnapshot(standIns)).document.drafts as Proposed[];
  const after = withPublished(catalog, drafts);
  const snapshots = await loadSnapshots(after.workflows.flatMap((it) => it.snapshotId ?? []));
  const built = buildOffer(after, snapshots);
  const drafted = new Set(drafts.map(({ id }) => id));
  const pinLinks: Offer["pinLinks"] = (links) => asDrafts(built.pinLinks(links), drafted);
  const offer = { ...built, drafted, pinLinks };
  cache.set(standIns, offer);
  return offer;
}

/** A run of a stand-in is a run of a draft, which has no version. */
function asDrafts(links: PinnedLinks, drafted: Set<string>): PinnedLinks {
  const unnumbered = (link: PinnedLink): PinnedLink =>
    link.published && drafted.has(link.workflow_id)
      ? { ...link, published: { ...link.published, version: null } }
      : link;
  return Object.fromEntries(Object.entries(links).map(([key, link]) => [key, unnumbered(link)]));
}
