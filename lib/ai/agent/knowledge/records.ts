// What an agent's searches leave for the Debugger. Browser-safe.
import type { Citation } from "@/lib/core/citation-views";

export const KNOWLEDGE_TOOL = "__search_knowledge";

export type VisibleCollection = { id: string; name: string; description: string };
export type SkippedCollection = {
  id: string;
  name: string;
  reason: "disabled" | "not_permitted" | "empty";
};

/** The data of a span of kind `knowledge`: one call of `__search_knowledge`. */
export interface KnowledgeSpanData {
  /** Null if the model did not ask for it. */
  call_id: string | null;
  turn: number;
  query: string;
  /** The mark of the passage that it read around, in place of searching. */
  around: number | null;
  passages: (Citation & { score?: number })[];
  /** Why it was refused. */
  error: string | null;
}
