// The tools of each agent in one state of a project.
import { ANY_AGENT, discover, type SkipReason } from "@/lib/ai/capabilities/discovery";
import { nodeRulesOf } from "@/lib/ai/capabilities/node-rules";
import { toolOf } from "@/lib/ai/capabilities/tool";
import { objectOf, own } from "@/lib/core/json";
import type { ToolSpec } from "@/lib/core/model";
import { textFields } from "@/lib/core/workflow/config-fields";
import type { GraphNode } from "@/lib/core/workflow/graph";
import type { OrchestratorConfig } from "@/lib/nodes/orchestrator/definition";
import { publishedIn, type ProjectState } from "./project-state";

export interface OfferedTool {
  workflowName: string;
  tool: ToolSpec;
}

export interface AgentTools {
  /** By workflow id. */
  offered: Map<string, OfferedTool>;
  whyNot: (workflowId: string) => SkipReason | "deleted" | "not listed on this node";
}

/** Null for a node that is no agent. */
export type ToolFinder = (workflowId: string, node: GraphNode) => AgentTools | null;

/** A Super Agent is judged only on the workflows in `changed`, as all would cost agents times workflows. */
export function toolFinder(state: ProjectState, changed: Set<string>): ToolFinder {
  const discovered = discoveredTools(state, changed);
  const listed = listedTools(state);
  return (workflowId, { definition, config }) => {
    if (definition.traits?.includes("orchestrates"))
      return discovered(workflowId, config as OrchestratorConfig);
    if (definition.agent !== "answers") return null;
    const tools = (definition.links ?? []).filter(({ kind }) => kind === "workflow");
    const fields = tools.flatMap(({ path }) => textFields(objectOf(config), path));
    return listed(fields.map(({ text }) => text));
  };
}

function discoveredTools(
  { offer: { candidates } }: ProjectState,
  changed: Set<string>,
): (workflowId: string, config: OrchestratorConfig) => AgentTools {
  const shortlist = candidates.filter(({ workflow_id }) => changed.has(workflow_id));

  return (workflowId, config) => {
    const { disabled_capability_ids: disabled, max_capability_calls: maxCalls } = config;
    const options = { ...ANY_AGENT, workflowId, disabled, maxCalls, ...nodeRulesOf(config) };
    const offered = new Map<string, OfferedTool>();
    const reasons = new Map<string, SkipReason | null>();
    for (const { candidate, reason } of discover(shortlist, options)) {
      const tool = reason === null && candidate.published?.tool;
      if (tool) offered.set(candidate.workflow_id, { workflowName: candidate.workflow_name, tool });
      reasons.set(candidate.workflow_id, reason);
    }
    return { offered, whyNot: (id) => reasons.get(id) ?? "deleted" };
  };
}

/** As `selectByHand` decides, which needs a run and stored snapshots. */
function listedTools(state: ProjectState): (keys: string[]) => AgentTools {
  const { catalog, offer } = state;
  const pins = offer.pinLinks(catalog.workflows.flatMap(({ id }) => offer.linksOf(id)));

  const whyNot: AgentTools["whyNot"] = (id) => {
    if (!catalog.workflowsByKey.has(id)) return "deleted";
    const snapshot = publishedIn(state, id);
    if (!snapshot) return "not published";
    if (!snapshot.waysIn.includes("agent")) return "not offered to agents";
    return snapshot.graph ? "not listed on this node" : "invalid snapshot";
  };

  return (keys) => {
    const offered = new Map<string, OfferedTool>();
    for (const key of keys) {
      const pin = own(pins, key)?.published;
      const snapshot = publishedIn(state, key);
      if (!pin || !snapshot?.graph || !snapshot.waysIn.includes("agent")) continue;
      const tool = toolOf(pin.tool_name ?? "", snapshot, snapshot.graph.inputSchema);
      offered.set(pin.workflow_id, { workflowName: snapshot.name, tool });
    }
    return { offered, whyNot };
  };
}
