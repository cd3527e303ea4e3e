import type { CollectionView } from "@/lib/ai/knowledge/views";
import { counted } from "@/lib/files/stored/wording";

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
