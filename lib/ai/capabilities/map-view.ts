// The capability map as the API and the page show it. Browser-safe.
import type { SkipReason } from "./discovery";

export type Reach = "callable" | "needs approval" | SkipReason;

export interface MappedWorkflow {
  id: string;
  name: string;
  slug: string;
  published_version: number | null;
}

export interface MappedAgent {
  workflow_id: string;
  workflow_name: string;
  node_id: string;
  /** Null when its builder gave it none. */
  node_name: string | null;
  /** Null for a workflow that is not published, whose draft is then shown. */
  version: number | null;
  /** One for each of the map's workflows, in their order. */
  reach: Reach[];
}

export interface CapabilityMap {
  workflows: MappedWorkflow[];
  agents: MappedAgent[];
}

export function isCallable(reach: Reach | undefined): reach is "callable" | "needs approval" {
  return reach === "callable" || reach === "needs approval";
}
