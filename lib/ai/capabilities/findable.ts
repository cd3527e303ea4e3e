import { capabilityTerms, type Findable } from "@/lib/ai/search/capability-terms";
import { countFragments, type TermCounts } from "@/lib/ai/search/term-counts";
import { cutText } from "@/lib/core/json";
import type { Analysis } from "@/lib/core/workflow/analyze";
import { DEFAULT_INPUT_SCHEMA } from "@/lib/core/workflow/input-schema";

const LONGEST_FRAGMENTED = 2000;

const counted = new WeakMap<Analysis, TermCounts>();
const fragmented = new WeakMap<Analysis, TermCounts>();

export function findableOf({ name, description, examples, graph }: Analysis): Findable {
  // The default input is worded by the product, and is the same for all.
  const parameters = graph && graph.inputSchema !== DEFAULT_INPUT_SCHEMA ? graph.inputSchema : null;
  return { name, description, examples, parameters };
}

export function termsOfWorkflow(workflow: Analysis): TermCounts {
  const counts = counted.get(workflow) ?? capabilityTerms(findableOf(workflow));
  counted.set(workflow, counts);
  return counts;
}

export function fragmentsOfWorkflow(workflow: Analysis): TermCounts {
  const text = (): string => [workflow.description, ...workflow.examples].join("\n");
  const counts = fragmented.get(workflow) ?? countFragments(cutText(text(), LONGEST_FRAGMENTED));
  fragmented.set(workflow, counts);
  return counts;
}
