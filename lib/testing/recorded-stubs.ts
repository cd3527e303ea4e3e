// The results of a run, as the stubs of a test that repeats it.
import { isDeepStrictEqual } from "node:util";
import { RequestError } from "@/lib/contract/errors";
import type { Json } from "@/lib/contract/json";
import { prisma } from "@/lib/db/client";
import { loadSnapshots, type Snapshot } from "@/lib/projects/snapshots";
import { errorIn, type TreeRun } from "./run-tree";

type Step = TreeRun["steps"][number];

/** Nodes whose result comes from outside. */
const OUTSIDE = ["http", "mcp_tool", "human_task"];

export interface RecordedStubs {
  nodes: Map<string, Json>;
  /** By workflow id. */
  calls: Map<string, Json>;
  /** The children that the test will start again, or get a stub for. */
  children: TreeRun[];
  notes: string[];
}

export function cannotSave(reason: string): RequestError {
  return new RequestError(422, "not_testable", `This run cannot become a test: ${reason}`);
}

export async function recordedStubs(tree: [TreeRun, ...TreeRun[]]): Promise<RecordedStubs> {
  const [run] = tree;
  const snapshots = await loadSnapshots([...new Set(tree.map((it) => it.snapshotId))]);
  const writers = writingRuns(tree, snapshots);
  const stubbed = run.steps.filter(
    (step) =>
      step.type !== "start" && (step.stubbed || OUTSIDE.includes(step.type) || usedMcp(run, step)),
  );
  const notes = stubbed
    .filter((step) => usedMcp(run, step))
    .map(({ nodeId }) => `"${nodeId}" used an MCP tool, so the whole node is stubbed.`);

  const calls = new Map<string, Json>();
  for (const [workflowId, made] of byWorkflow(childrenOutside(tree, stubbed))) {
    const [{ workflowName, output }] = made;
    const good = made.find(({ status }) => status === "succeeded");
    const callers = run.steps.filter(({ id }) => made.some((it) => it.parentStepId === id));
    const byAgent = run.spans.some(({ childId }) => made.some(({ id }) => id === childId));
    if (made.every((it) => it.status === "succeeded" && isDeepStrictEqual(it.output, output))) {
      calls.set(workflowId, output);
    } else if (!made.some(({ id }) => writers.has(id))) {
      notes.push(
        `"${workflowName}" did not give one same result each time, so it is not stubbed and will run.`,
      );
    } else if (!byAgent && callers.every(({ status }) => status === "succeeded")) {
      stubbed.push(...callers);
    } else if (good) {
      calls.set(workflowId, good.output);
      notes.push(`"${workflowName}" gave different results. Each call will get the first.`);
    } else {
      throw cannotSave(
        `"${workflowName}" may write and never succeeded, so it has no result to stub it with.`,
      );
    }
  }
  const nodes = await outputsOf(run, stubbed, snapshots.get(run.snapshotId), notes);
  return { nodes, calls, children: childrenOutside(tree, stubbed), notes };
}

function childrenOutside([run, ...below]: [TreeRun, ...TreeRun[]], stubbed: Step[]): TreeRun[] {
  const ids = new Set<string | null>(stubbed.map(({ id }) => id));
  return below.filter(
    ({ parentId, parentStepId }) => parentId === run.id && !ids.has(parentStepId),
  );
}

function byWorkflow(runs: TreeRun[]): Map<string, [TreeRun, ...TreeRun[]]> {
  const groups = new Map<string, [TreeRun, ...TreeRun[]]>();
  for (const run of runs) {
    if (!groups.get(run.workflowId)?.push(run)) groups.set(run.workflowId, [run]);
  }
  return groups;
}

function usedMcp({ spans }: TreeRun, step: Step): boolean {
  return spans.some(({ stepId, kind }) => stepId === step.id && kind === "mcp");
}

/** Whether a test would refuse to run the step. */
function mayWrite(run: TreeRun, step: Step, snapshot: Snapshot | undefined): boolean {
  if (step.status === "skipped") return false;
  if (step.type !== "http") return OUTSIDE.includes(step.type) || usedMcp(run, step);
  const config = snapshot?.graph?.byId.get(step.nodeId)?.config as { method: string } | undefined;
  return config?.method !== "GET";
}

/** The ids of the runs that have such a step, or one below them. */
function writingRuns(tree: TreeRun[], snapshots: Map<string, Snapshot>): Set<string | null> {
  const writers = new Set<string | null>();
  for (const run of tree.toReversed()) {
    const snapshot = snapshots.get(run.snapshotId);
    if (writers.has(run.id) || run.steps.some((step) => mayWrite(run, step, snapshot)))
      writers.add(run.id).add(run.parentId);
  }
  return writers;
}

async function outputsOf(
  run: TreeRun,
  steps: Step[],
  snapshot: Snapshot | undefined,
  notes: string[],
): Promise<Map<string, Json>> {
  const rows = await prisma().step.findMany({
    where: { id: { in: steps.map(({ id }) => id) } },
    select: { id: true, output: true, branch: true },
  });
  const results = new Map(rows.map((row) => [row.id, row]));
  const outputs = new Map<string, Json>();
  for (const step of steps) {
    const { nodeId, status } = step;
    const { output = null, branch } = results.get(step.id) ?? {};
    // A failure that took the error branch has an output, which says so.
    if (status === "succeeded" || branch) {
      if (!outputs.has(nodeId)) outputs.set(nodeId, output as Json);
      else notes.push(`"${nodeId}" ran more than once. Each time it will give its first result.`);
    } else if (mayWrite(run, step, snapshot)) {
      const cause = errorIn(step.error)?.message ?? `It was ${status}.`;
      throw cannotSave(`"${nodeId}" must be stubbed, and it gave no result. ${cause}`);
    }
  }
  return outputs;
}
