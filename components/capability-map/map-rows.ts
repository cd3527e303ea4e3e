import { defaultName } from "@/components/editor/document/node-name";
import { isCallable } from "@/lib/ai/capabilities/discovery";
import type {
  CapabilityMap,
  MappedAgent,
  MappedWorkflow,
  Reach,
} from "@/lib/ai/capabilities/views";

export type ReachFilter = "all" | "callable" | "not callable";

export interface MapRow {
  workflow: MappedWorkflow;
  cells: { agent: MappedAgent; reach: Reach }[];
}

export function agentKey({ workflow_id, node_id }: MappedAgent): string {
  return `${workflow_id}/${node_id}`;
}

export function agentName({ node_name, node_id }: MappedAgent): string {
  return node_name ?? defaultName({ id: node_id, type: "orchestrator" });
}

/** By name. A workflow passes the filter when it does so for any of the agents. */
export function mapRows(
  { workflows, agents }: CapabilityMap,
  search: string,
  filter: ReachFilter,
): MapRow[] {
  const words = search.toLowerCase().split(/\s+/);
  const passes = (reach: Reach): boolean =>
    filter === "all" ||
    (reach !== "this workflow" && isCallable(reach) === (filter === "callable"));
  return workflows
    .map((workflow, index) => ({
      workflow,
      cells: agents.map((agent) => ({ agent, reach: agent.reach[index] ?? "not published" })),
    }))
    .filter(({ workflow: { name, slug, tags, groups }, cells }) => {
      const reaches = cells.map(({ reach }) => reach);
      const text = [name, slug, ...tags, ...groups, ...new Set(reaches)].join(" ").toLowerCase();
      return reaches.some(passes) && words.every((word) => text.includes(word));
    })
    .sort((one, other) => BY_NAME.compare(one.workflow.name, other.workflow.name));
}

const BY_NAME = new Intl.Collator("en", { numeric: true });
