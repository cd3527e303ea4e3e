// The results of a run, as the stubs of a test that repeats it.
import { isDeepStrictEqual } from "node:util";
import { RequestError } from "@/lib/core/errors";
import { groupBy } from "@/lib/core/group-by";
import { isJsonObject, type Json } from "@/lib/core/json";
import type { NodeKind } from "@/lib/core/node-definition";
import { kindOf } from "@/lib/nodes/definitions";
import { prisma } from "@/lib/platform/db/client";
import type { Snapshot } from "@/lib/projects/snapshots";
import { callsIn, errorIn, type MadeCall, type TreeRun, type TreeStep } from "./run-tree";

export interface RecordedStubs {
  nodes: Map<string, Json>;
  /** By workflow id. */
  calls: Map<string, Json>;
  /** By the name of an Agent's MCP tool. */
  tools: Map<string, Json>;
  /** The first call of each workflow that the test will call again. */
  called: MadeCall[];
  notes: string[];
}

export function cannotSave(reason: string): RequestError {
  return new RequestError(422, "not_testable", `This run cannot become a test: ${reason}`);
}

export async function recordedStubs(
  tree: [TreeRun, ...TreeRun[]],
  snapshots: Map<string, Snapshot>,
): Promise<RecordedStubs> {
  const [run] = tree;
  const writers = writingRuns(tree, snapshots);
  const notes: string[] = [];
  const { tools, lacking } = toolStubs(run, notes);
  const stubbed = run.steps.filter(
    ({ id, type, source }) =>
      lacking.has(id) ||
      isAnsweredOutside(kindOf(type)) ||
      (source === "stubbed" && takesStub(kindOf(type))),
  );
  const own = callsIn(tree).filter(({ callerId }) => callerId === run.id);
  const repeated = (): Map<string, [MadeCall, ...MadeCall[]]> => {
    const silent = new Set<string | null>(stubbed.map(({ id }) => id));
    const made = own.filter(({ stepId }) => !silent.has(stepId));
    return groupBy(made, (call) => call.workflowId);
  };

  const approved = approvedWorkflows(run);
  const calls = new Map<string, Json>();
  for (const [workflowId, made] of repeated()) {
    const [{ workflowName, output }] = made;
    const good = made.find(({ succeeded }) => succeeded);
    const stepIds = new Set(made.map(({ stepId }) => stepId));
    const callers = run.steps.filter(({ id }) => stepIds.has(id));
    if (made.every((call) => call.succeeded && isDeepStrictEqual(call.output, output))) {
      calls.set(workflowId, output);
    } else if (
      !approved.has(workflowId) &&
      !made.some(({ childId }) => childId === null || writers.has(childId))
    ) {
      notes.push(
        `"${workflowName}" did not give one same result each time, so it is not stubbed and will run.`,
      );
    } else if (
      callers.every(({ type, status }) => onlyRunsWorkflow(kindOf(type)) && status === "succeeded")
    ) {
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
  const called = [...repeated().values()].map(([first]) => first);
  return { nodes, calls, tools, called, notes };
}

/** A test asks nobody, so their calls must be stubbed. */
function approvedWorkflows({ spans }: TreeRun): Set<Json | undefined> {
  const asked = spans.filter(({ data }) => data.approval);
  const refused = asked.find(({ status }) => status === "refused");
  if (refused)
    throw cannotSave(`a call of ${refused.name} was not approved, and a test asks nobody.`);
  return new Set(asked.map(({ data }) => data.workflow_id));
}

/** `lacking` are the ids of the steps with a call whose result no stub can give. */
function toolStubs(
  run: TreeRun,
  notes: string[],
): { tools: Map<string, Json>; lacking: Set<string> } {
  const tools = new Map<string, Json>();
  const lacking = new Set<string>();
  for (const { kind, name, status, stepId, data } of run.spans) {
    if (kind !== "mcp" || status === "refused") continue;
    const output = data.output ?? null;
    if (status !== "succeeded" || output === null) {
      lacking.add(stepId);
      notes.push(`A call of ${name} left no result, so its whole Agent is stubbed.`);
    } else if (!tools.has(name)) tools.set(name, output);
    else if (!isDeepStrictEqual(tools.get(name), output))
      notes.push(`${name} gave different results. Each call will get the first.`);
  }
  return { tools, lacking };
}

function isAnsweredOutside({ call, traits }: NodeKind): boolean {
  return call !== undefined || (traits?.includes("waits_for_person") ?? false);
}

function onlyRunsWorkflow(kind: NodeKind): boolean {
  return !isAnsweredOutside(kind) && (kind.links ?? []).some(({ runs }) => runs);
}

/** The output of the others can be pinned, but not stubbed in a test. */
function takesStub({ role, onlyRoutes }: NodeKind): boolean {
  return role !== "start" && !onlyRoutes;
}

function usedMcp({ spans }: TreeRun, step: TreeStep): boolean {
  return spans.some(({ stepId, kind }) => stepId === step.id && kind === "mcp");
}

/** Whether a test would refuse to run the step. */
function mayWrite(run: TreeRun, step: TreeStep, snapshot: Snapshot | undefined): boolean {
  if (step.status === "skipped") return false;
  const kind = kindOf(step.type);
  if (!kind.call) return isAnsweredOutside(kind) || usedMcp(run, step);
  const config = snapshot?.graph?.byId.get(step.nodeId)?.config;
  return !isJsonObject(config) || kind.call.writes(config);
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
  steps: TreeStep[],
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
