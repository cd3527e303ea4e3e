import type { Passage } from "./citation-views";

export function placeOf({ page, heading }: Pick<Passage, "page" | "heading">): string {
  return [page && `Page ${page}`, heading].filter(Boolean).join(" · ");
}
