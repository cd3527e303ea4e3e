// Which steps a replay from a step takes over as they were.
import { isDeepStrictEqual } from "node:util";
import { invalid, RequestError, type Problem } from "@/lib/core/errors";
import type { Json } from "@/lib/core/json";
import type { RunError, Stub, Stubs } from "@/lib/core/run";
import { isUpstream, type Graph, type GraphNode } from "@/lib/core/workflow/graph";
import { isPossibleId } from "@/lib/platform/access/authorize";
import { prisma } from "@/lib/platform/db/client";

export interface Reuse {
  fromNodeId: string | null;
  stubs: Stubs;
  /** Of the reused steps, in the replayed run. */
  positions: Set<number>;
}

export const NO_REUSE: Reuse = { fromNodeId: null, stubs: {}, positions: new Set() };

/** `before` is the graph that the run had, and `now` the one that the replay has. */
export async function planReuse(
  executionId: string,
  stepId: string,
  before: Graph,
  now: Graph,
): Promise<Reuse> {
  const fromNodeId = await nodeOfStep(executionId, stepId);
  const nodeIds = reusableNodes(fromNodeId, before, now).map(({ id }) => id);
  // A step that never ended, as when another failed the run, has nothing to reuse.
  const status = { in: ["succeeded", "failed"] };
  const steps = await prisma().step.findMany({
    where: { executionId, parentStepId: null, nodeId: { in: nodeIds }, status },
  });
  const stubs = steps.map(({ nodeId, input, output, branch, error }): [string, Stub] => [
    nodeId,
    {
      output: output as Json,
      branch,
      reused: { input: input as Json, error: error as RunError | null },
    },
  ]);
  const positions = new Set(steps.map(({ position }) => position));
  return { fromNodeId, stubs: Object.fromEntries(stubs), positions };
}

async function nodeOfStep(executionId: string, id: string): Promise<string> {
  const select = { nodeId: true, parentStepId: true, status: true };
  const step =
    isPossibleId(id) && (await prisma().step.findFirst({ where: { id, executionId }, select }));
  if (!step) throw badStep("is not a step of this run. For a child's step, replay the child.");
  if (step.parentStepId)
    throw badStep(`is a step of "${step.nodeId}" that another ran. Choose a top-level step.`);
  if (step.status === "skipped")
    throw badStep(`is the step of "${step.nodeId}", which was skipped. Choose one that ran.`);
  return step.nodeId;
}

function badStep(fault: string): RequestError {
  return new RequestError(422, "invalid_step", `from_step_id ${fault}`);
}

/** A changed node on a side branch runs again with all that follows it, as its output would be stale. */
function reusableNodes(fromNodeId: string, before: Graph, now: Graph): GraphNode[] {
  const from = now.nodes.find(({ id }) => id === fromNodeId);
  if (!from) throw badStep(`is the step of "${fromNodeId}", which the draft no longer has.`);
  const changed = before === now ? new Set<string>() : changedNodes(before, now);
  const upstream = new Set([...upstreamIds(fromNodeId, before), ...upstreamIds(fromNodeId, now)]);
  const problems = [...upstream]
    .filter((id) => changed.has(id))
    .map((id): Problem => {
      const message = `"${id}" comes before "${fromNodeId}", and the draft has changed it. Replay from an earlier step, or the whole run.`;
      return { code: "upstream_changed", message, node_id: id, path: "" };
    });
  if (problems.length > 0)
    throw invalid("upstream_changed", "Its steps cannot be reused", problems);

  const again = new Set([from]);
  for (const node of now.nodes)
    if (changed.has(node.id) || node.incoming.some(({ source }) => again.has(source)))
      again.add(node);
  return now.nodes.filter((node) => !again.has(node));
}

function upstreamIds(nodeId: string, graph: Graph): string[] {
  const node = graph.byId.get(nodeId);
  return node ? graph.nodes.filter((it) => isUpstream(it, node)).map(({ id }) => id) : [];
}

/** Those that were added or removed too. */
function changedNodes(before: Graph, now: Graph): Set<string> {
  const [old, fresh] = [meaningsOf(before), meaningsOf(now)];
  const ids = [...old.keys(), ...fresh.keys()];
  return new Set(ids.filter((id) => !isDeepStrictEqual(old.get(id), fresh.get(id))));
}

/** All that decides each top-level node's output: its edges in, and its own and its team's settings. */
function meaningsOf({ nodes, byId }: Graph): Map<string, unknown> {
  const teams = nodes.map(() => new Map<string, unknown>());
  for (const { id, type, config, repeat, position } of byId.values())
    teams[position]?.set(id, { type, config, repeat });
  return new Map(
    nodes.map(({ id, incoming, position }) => {
      const edges = incoming.map(({ source, branch }) => JSON.stringify([source.id, branch]));
      return [id, { team: teams[position], edges: edges.sort() }];
    }),
  );
}
