import {
  collectionsOf,
  namedCollection,
  type CollectionState,
} from "@/lib/ai/knowledge/finding/collection-states";
import { isOpenTo } from "@/lib/core/groups";
import type { RunFacts } from "@/lib/core/node-context";
import { loadCatalog } from "@/lib/projects/catalog";
import type { SkippedCollection, VisibleCollection } from "./records";

/** An Agent names its collections. A Super Agent has all but those that are switched off. */
export type CollectionChoice = { named: string[] } | { disabled: string[] };

export interface CollectionOffer {
  visible: VisibleCollection[];
  skipped: SkippedCollection[];
}

export async function offerCollections(
  run: RunFacts,
  choice: CollectionChoice,
): Promise<CollectionOffer> {
  const offer: CollectionOffer = { visible: [], skipped: [] };
  if ("named" in choice && choice.named.length === 0) return offer;
  // Discovery reads the catalog anyway, so a project without collections pays nothing here.
  if ("disabled" in choice && (await loadCatalog(run.projectId)).collectionKeys.size === 0)
    return offer;
  const all = await collectionsOf(run.projectId);
  const candidates = "named" in choice ? choice.named.map((it) => namedCollection(all, it)) : all;
  const disabled = "disabled" in choice ? choice.disabled : [];
  const reasonOf = ({
    id,
    name,
    groups,
    passages,
  }: CollectionState): SkippedCollection["reason"] | null => {
    if (disabled.includes(id) || disabled.includes(name)) return "disabled";
    if (!isOpenTo(groups, run.user)) return "not_permitted";
    return passages === 0 && "disabled" in choice ? "empty" : null;
  };
  for (const collection of new Set(candidates)) {
    const { id, name, description } = collection;
    const reason = reasonOf(collection);
    if (reason) offer.skipped.push({ id, name, reason });
    else offer.visible.push({ id, name, description });
  }
  return offer;
}
