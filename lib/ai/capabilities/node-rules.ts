// What a Super Agent's configuration says of the kinds of workflow that it may call. Browser-safe.
import { listOf, objectOf, textOf } from "@/lib/core/json";

export interface NodeRules {
  /** An allow list: a workflow needs one of them. Absent, tags do not matter. */
  tags?: readonly string[];
  /** A workflow that waits for a person may be called. */
  allowsWaiting?: boolean;
}

/** It reads a draft's too, which may hold anything. */
export function nodeRulesOf(config: unknown): NodeRules {
  const { capability_tags: tags, allow_waiting_capabilities: waits } = objectOf(config);
  return {
    tags: Array.isArray(tags) ? listOf(tags).map((tag) => textOf(tag).trim()) : undefined,
    allowsWaiting: waits === true,
  };
}
