import { StepError } from "@/lib/core/errors";
import { own } from "@/lib/core/json";
import { exceededLimit, pastLimit } from "@/lib/core/limits";
import type {
  ChildRequest,
  DetachedChildRequest,
  Ending,
  NodeContext,
  NodeExecutors,
  NodeOutcome,
  NodeRequest,
  NodeResult,
} from "@/lib/core/node-context";
import { nodeNotStubbed } from "@/lib/core/rehearsal";
import type { Graph, GraphNode } from "@/lib/core/workflow/graph";
import { giveWayAfter } from "@/lib/platform/give-way";
import { settings } from "@/lib/platform/settings/settings";
import { CheckpointError, followUpId, type Dbos } from "../dbos";
import type { Live } from "../live/live";
import type { Journal } from "../records/journal";
import { keepPartialAnswer } from "../records/partial-answer";
import type { StepOutcome, StepRecord } from "../records/step-record";
import { RunOver } from "../run-over";
import type { Activity } from "../waits/activity";
import { waitFor } from "../waits/wait-for";
import type { Waits } from "../waits/waits";
import { effectContext, stepFailure, type Checkpointer } from "./effects";
import type { FollowUp } from "./follow-up";
import type { HeldCheckpoints } from "./held-checkpoints";
import { outsideCaller } from "./outside-call";
import { awaitRepeat } from "./repeat";
import { StepTries } from "./retry";
import { scopeFor } from "./step-scope";
import { stubbedCall } from "./stubbed-call";
import { prepareStubbed } from "./stubbed-node";
import { TryChildren } from "./try-children";
import { errorBranchOf, hasErrorEdge, type NodeInput } from "./walk-graph";

export interface StepServices {
  executors: NodeExecutors;
  dbos: Dbos;
  live: Live;
  waits: Waits;
  runChild(step: Step, child: ChildRequest): Promise<Ending>;
  startChild(step: Step, child: DetachedChildRequest): Promise<string>;
}

export interface Step {
  services: StepServices;
  journal: Journal;
  activity: Activity;
  graph: Graph;
  node: GraphNode;
  input: NodeInput;
  record: StepRecord;
  assignment: NodeContext["assignment"];
  /** Takes its checkpoints, if it is in the workflow of a run that is new. */
  held?: HeldCheckpoints;
}

async function runBelow(step: Step, request: NodeRequest): Promise<NodeOutcome> {
  const { key, nodeId, previous, roots, shared } = request;
  const node = step.graph.byId.get(nodeId);
  if (!node) throw new StepError("configuration_error", `The workflow has no node "${nodeId}".`);
  // Its row must exist whenever one that names it as parent does.
  step.record.begin();
  const record = step.record.below(key, node, previous);
  const outcome = await runStep({
    ...step,
    node,
    input: { previous, previousIsInput: false, outputs: step.input.outputs, roots },
    record,
    assignment: { shared },
  });
  return { ...outcome, stepId: record.id };
}

/** Runs one node and records it. A failure is an outcome; only the run's end or its loss is thrown. */
export async function runStep(step: Step): Promise<StepOutcome> {
  const { journal, node, record } = step;
  const outcome = reusedFailure(step) ?? (await tryUntilSettled(step));
  record.finish(outcome, "error" in outcome ? errorBranchOf(node, outcome.error) : outcome);
  if (!step.assignment && !node.definition.pure) step.held?.endStep(record);
  if (journal.isFull) await journal.write();
  return outcome;
}

async function tryUntilSettled(step: Step): Promise<StepOutcome> {
  const { services, journal, node, record } = step;
  let tries = new StepTries(node);
  for (; ; record.beginNextTry()) {
    journal.signal.throwIfAborted();
    const children = mayOutliveFailure(step) ? new TryChildren() : null;
    const context = contextFor(step, tries, children);
    try {
      const result = await tryOnce(step, context, tries.attempt);
      if (result) return result;
      tries = new StepTries(node, tries.attempt + 1);
    } catch (thrown) {
      if (thrown instanceof RunOver || thrown instanceof CheckpointError) throw thrown;
      if (children) await step.held?.store();
      await children?.cancel();
      // Only a follow-up may finish a span later, and a try that failed has none.
      record.cancelOpenSpans();
      const error = await tries.afterFailure(stepFailure(thrown, journal), context);
      if (error) return { error: { ...error, node_id: node.id } };
    } finally {
      const said = services.live.forget(journal.run.id, record.id);
      if (journal.signal.aborted) keepPartialAnswer(journal.run, node, said);
    }
  }
}

function mayOutliveFailure({ node, assignment }: Step): boolean {
  return assignment !== null || node.retry !== null || hasErrorEdge(node);
}

function contextFor(step: Step, tries: StepTries, children: TryChildren | null): NodeContext {
  const { services, journal, activity, graph, node, input, record, assignment } = step;
  const { run } = journal;
  const runChild = (child: ChildRequest): Promise<Ending> =>
    stubbedCall(journal, record, child) ?? services.runChild(step, child);
  const checkpointer: Checkpointer = (name, body, isEffect) =>
    activity.work(
      record,
      () => step.held?.step(name, body, isEffect) ?? services.dbos.step(name, journal.signal, body),
    );
  const phase = tries.attempt === 1 ? "effect" : (`repeat ${tries.attempt}` as const);
  const effects = effectContext(journal, record, node.id, phase, checkpointer);
  return {
    ...effects,
    call: outsideCaller(effects, record, tries),
    label: record.label,
    previous: input.previous,
    outputs: input.outputs,
    scope: scopeFor(run, graph, input),
    assignment,
    tries,
    say: (text, offset) => services.live.addText(run.id, { step_id: record.id, offset, text }),
    runChild: children ? (child) => children.run(child, runChild) : runChild,
    startChild: (child) =>
      stubbedCall(journal, record, child)?.then(() => record.childId(child.key)) ??
      services.startChild(step, child),
    waitFor: (request) =>
      run.rehearsal?.kind === "test"
        ? Promise.reject(nodeNotStubbed({ nodeId: node.id, run }, "ask a person"))
        : waitFor(services.waits, step, request),
    runNode: (request) => runBelow(step, request),
  };
}

/** Null if the node is to be repeated. */
async function tryOnce(
  step: Step,
  context: NodeContext,
  attempt: number,
): Promise<NodeResult | null> {
  const { services, journal, node, record } = step;
  const stub = stubOf(step);
  if (stub && journal.run.rehearsal?.kind === "test")
    await prepareStubbed(node, context, (muted) => execute(step, muted));
  const { followUp: payload, ...result } = stub ?? (await execute(step, context));
  await giveWayAfter(journal.count(result.output));
  const { limits } = settings();
  const exceeded = exceededLimit(result.output, limits);
  if (exceeded)
    throw new StepError("limit_exceeded", `The step's output ${pastLimit(limits, exceeded)}`);
  if (node.repeat && !own(journal.run.stubs ?? {}, node.id)) {
    const outputs = { ...step.input.outputs, [node.id]: result.output };
    const scope = scopeFor(journal.run, step.graph, { ...step.input, outputs });
    if (await awaitRepeat(node, attempt, scope, context)) return null;
  }
  // A managed node has no edges: its manager is told the branch.
  if (!step.assignment) refuseUnhandledBranch(node, result);
  if (payload) {
    const { id, type, position } = node;
    await step.held?.store();
    await services.dbos.startFollowUp(followUpId(record.id), {
      executionId: journal.run.id,
      node: { id, type, position },
      recorded: record.soFar(),
      payload,
    } satisfies FollowUp);
  }
  return result;
}

function stubOf({ journal, graph, node, record }: Step): NodeResult | null {
  const stub = journal.run.stubs && own(journal.run.stubs, node.id);
  if (!stub) return null;
  record.source(stub.reused ? "reused" : "stubbed");
  if (stub.reused) record.input(stub.reused.input);
  // The steps after Start know the input by its identity.
  const output = node === graph.start ? journal.run.input : stub.output;
  return { output, branch: stub.branch ?? undefined };
}

function reusedFailure({ journal, node, record }: Step): StepOutcome | null {
  const reused = journal.run.stubs && own(journal.run.stubs, node.id)?.reused;
  if (!reused?.error) return null;
  record.source("reused");
  record.input(reused.input);
  return { error: reused.error };
}

async function execute({ services, node }: Step, context: NodeContext): Promise<NodeResult> {
  const executor = own(services.executors, node.type);
  if (!executor)
    throw new StepError("configuration_error", `This release cannot run a "${node.type}" node.`);
  return executor.run(node.config, context);
}

function refuseUnhandledBranch({ definition, outgoing }: GraphNode, { branch }: NodeResult): void {
  if (!definition.mustHandleBranches || outgoing.some((edge) => edge.branch === branch)) return;
  const message = `The outcome was "${branch}", and no edge has that branch. Add one to say what follows.`;
  throw new StepError("unhandled_branch", message);
}
