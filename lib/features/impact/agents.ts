import { isDeepStrictEqual } from "node:util";
import type { ToolSpec } from "@/lib/core/model";
import { toolFinder, type AgentTools, type OfferedTool } from "./agent-tools";
import { placeOf, publishedIn, type Comparison, type ProjectState } from "./project-state";
import type { AgentEffect, Place } from "./views";

type Differ = (id: string, old: ToolSpec, next: ToolSpec) => string;

/** What changes in the tools of each agent that is published both before and after. */
export function agentEffects({ before, after }: Comparison): AgentEffect[] {
  const changed = changedWorkflows(before, after);
  const all = new Set([...changed, ...after.catalog.workflows.map(({ id }) => id)]);
  const [ofChanged, ofAll] = [changed, all].map((ids) => [
    toolFinder(before, ids),
    toolFinder(after, ids),
  ]);
  // A workflow is the same tool to every agent, so it is compared once.
  const differences = new Map<string, string>();
  const differ: Differ = (id, old, next) => {
    const difference = differences.get(id) ?? differenceOf(old, next);
    differences.set(id, difference);
    return difference;
  };

  return after.catalog.workflows.flatMap(({ id }) => {
    const snapshot = publishedIn(after, id);
    const oldNodes = publishedIn(before, id)?.graph?.byId;
    if (!snapshot?.graph || !oldNodes) return [];
    // An agent's own change may bear on any workflow.
    const [toolsBefore, toolsAfter] = (changed.has(id) ? ofAll : ofChanged) ?? [];
    return [...snapshot.graph.byId.values()].flatMap((node) => {
      const oldNode = oldNodes.get(node.id);
      const old = oldNode && toolsBefore?.(id, oldNode);
      const next = old && toolsAfter?.(id, node);
      return old && next ? effectsOn(placeOf(id, snapshot, node), old, next, differ) : [];
    });
  });
}

function changedWorkflows(...states: ProjectState[]): Set<string> {
  const [old, next] = states.map(
    ({ offer }) => new Map(offer.candidates.map((it) => [it.workflow_id, it])),
  );
  const ids = [...(old?.keys() ?? []), ...(next?.keys() ?? [])];
  return new Set([...new Set(ids)].filter((id) => !isDeepStrictEqual(old?.get(id), next?.get(id))));
}

function effectsOn(place: Place, old: AgentTools, next: AgentTools, differ: Differ): AgentEffect[] {
  const effects: AgentEffect[] = [];
  function add(
    effect: AgentEffect["effect"],
    id: string,
    { tool, workflowName }: OfferedTool,
    reason: string | null,
  ): void {
    const about = { tool_name: tool.name, tool_workflow_id: id, tool_workflow_name: workflowName };
    effects.push({ ...place, effect, ...about, reason });
  }

  for (const [id, offered] of old.offered) {
    const kept = next.offered.get(id);
    const difference = kept && differ(id, offered.tool, kept.tool);
    if (!kept) add("loses", id, offered, next.whyNot(id));
    else if (difference) add("changed", id, kept, difference);
  }
  for (const [id, offered] of next.offered) {
    if (old.offered.has(id)) continue;
    const why = old.whyNot(id);
    add("gains", id, offered, why === "not published" ? null : `was: ${why}`);
  }
  return effects;
}

/** Empty if a model sees none. */
function differenceOf(old: ToolSpec, next: ToolSpec): string {
  const parts = [
    old.name !== next.name && `renamed from ${old.name} to ${next.name}`,
    old.description !== next.description && "description",
    !isDeepStrictEqual(old.parameters, next.parameters) && "parameters",
  ];
  return parts.filter(Boolean).join(", ");
}
