import type { CollectionView } from "@/lib/ai/knowledge/views";
import type { Passage } from "@/lib/core/citation-views";
import { counted } from "@/lib/files/stored/wording";

export function placeOf({ page, heading }: Pick<Passage, "page" | "heading">): string {
  return [page && `Page ${page}`, heading].filter(Boolean).join(" · ");
}

export function describeDocuments({
  documents: { ready, indexing, failed },
}: CollectionView): string {
  const parts = [
    `${counted(ready, "document")} ready`,
    indexing && `${indexing} indexing`,
    failed && `${failed} failed`,
  ];
  return parts.filter(Boolean).join(" · ");
}
