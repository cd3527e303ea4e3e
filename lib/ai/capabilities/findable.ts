import { capabilityTerms, type Findable } from "@/lib/ai/search/capability-terms";
import { countFragments } from "@/lib/ai/search/term-counts";
import { cutText } from "@/lib/core/json";
import { memoized } from "@/lib/core/memoized";
import type { Analysis } from "@/lib/core/workflow/analyze";
import { DEFAULT_INPUT_SCHEMA } from "@/lib/core/workflow/input-schema";

const LONGEST_FRAGMENTED = 2000;

export function findableOf({ name, description, examples, graph }: Analysis): Findable {
  // The default input is worded by the product, and is the same for all.
  const parameters = graph && graph.inputSchema !== DEFAULT_INPUT_SCHEMA ? graph.inputSchema : null;
  return { name, description, examples, parameters };
}

export const termsOfWorkflow = memoized((workflow: Analysis) =>
  capabilityTerms(findableOf(workflow)),
);

export const fragmentsOfWorkflow = memoized(({ description, examples }: Analysis) =>
  countFragments(cutText([description, ...examples].join("\n"), LONGEST_FRAGMENTED)),
);
