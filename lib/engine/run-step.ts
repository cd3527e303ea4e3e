import { StepError } from "@/lib/contract/errors";
import { own, type Json } from "@/lib/contract/json";
import { exceededLimit, pastLimit } from "@/lib/contract/limits";
import type {
  ChildRequest,
  DetachedChildRequest,
  Ending,
  NodeContext,
  NodeExecutors,
  NodeOutcome,
  NodeRequest,
  Scope,
} from "@/lib/contract/node-context";
import { settings } from "@/lib/settings/settings";
import type { Graph, GraphNode } from "@/lib/workflow/graph";
import { outlineOf } from "@/lib/workflow/input-outline";
import { createScope } from "@/lib/workflow/scope";
import { DurabilityError } from "./durability";
import { effectContext, stepFailure } from "./effects";
import { followUpId, type FollowUp } from "./follow-up";
import type { Journal } from "./journal";
import type { Live } from "./live";
import { RunOver, type Run } from "./run";
import { StepRecord } from "./step-record";
import type { Arrival, StepOutcome } from "./walk-graph";

export interface StepServices {
  executors: NodeExecutors;
  live: Live;
  runChild(journal: Journal, step: StepRecord, child: ChildRequest): Promise<Ending>;
  startChild(journal: Journal, step: StepRecord, child: DetachedChildRequest): Promise<string>;
  startFollowUp(id: string, followUp: FollowUp): Promise<unknown>;
}

interface Step {
  services: StepServices;
  journal: Journal;
  graph: Graph;
  node: GraphNode;
  arrival: Arrival;
  record: StepRecord;
  assignment: NodeContext["assignment"];
}

/** Runs one node and records it. A failure is an outcome; only the run's end or its loss is thrown. */
export function runStep(
  services: StepServices,
  journal: Journal,
  graph: Graph,
  node: GraphNode,
  arrival: Arrival,
): Promise<StepOutcome> {
  const record = new StepRecord(journal, node, arrival.previous);
  return perform({ services, journal, graph, node, arrival, record, assignment: null });
}

async function runBelow(step: Step, request: NodeRequest): Promise<NodeOutcome> {
  const { key, nodeId, previous, roots, shared } = request;
  const node = step.graph.byId.get(nodeId);
  if (!node) throw new StepError("configuration_error", `The workflow has no node "${nodeId}".`);
  // Its row must exist whenever one that names it as parent does.
  step.record.begin();
  return perform({
    ...step,
    node,
    arrival: { previous, previousIsInput: false, outputs: step.arrival.outputs, roots },
    record: step.record.below(key, node, previous),
    assignment: { shared },
  });
}

async function perform(step: Step): Promise<StepOutcome> {
  const { services, journal, graph, node, arrival, record, assignment } = step;
  const { run, signal } = journal;
  signal.throwIfAborted();
  const context: NodeContext = {
    ...effectContext(journal, record, node.id, "effect"),
    previous: arrival.previous,
    scope: scopeFor(run, graph, arrival),
    assignment,
    say: (text, offset) => services.live.say(run.id, { step_id: record.id, offset, text }),
    runChild: (child) => services.runChild(journal, record, child),
    startChild: (child) => services.startChild(journal, record, child),
    runNode: (request) => runBelow(step, request),
  };

  let outcome: StepOutcome;
  try {
    const executor = own(services.executors, node.type);
    if (!executor)
      throw new StepError("configuration_error", `This release cannot run a "${node.type}" node.`);
    const { followUp: payload, ...result } = await executor.run(node.config, context);
    outcome = result;
    journal.count(outcome.output);
    const { limits } = settings();
    const exceeded = exceededLimit(outcome.output, limits);
    if (exceeded)
      throw new StepError("limit_exceeded", `The step's output ${pastLimit(limits, exceeded)}`);
    if (payload) {
      const { id, type, position } = node;
      const followUp = {
        executionId: run.id,
        node: { id, type, position },
        recorded: record.soFar(),
        payload,
      };
      await services.startFollowUp(followUpId(record.id), followUp);
    }
  } catch (error) {
    if (error instanceof RunOver || error instanceof DurabilityError) throw error;
    outcome = { error: { ...stepFailure(error, run), node_id: node.id } };
  } finally {
    services.live.forget(run.id, record.id);
  }
  record.finish(outcome);
  if (journal.isFull) await journal.write();
  return outcome;
}

function scopeFor(run: Run, graph: Graph, arrival: Arrival): Scope {
  const { previous, previousIsInput } = arrival;
  const outputs = { ...arrival.outputs, ...arrival.roots };
  const { url, limits } = settings();
  const builtIn: Record<string, () => Json> = {
    input: () => run.input,
    previous: () => previous,
    user: () =>
      run.user && {
        id: run.user.id,
        name: run.user.name,
        email: run.user.email,
        attributes: run.user.attributes,
      },
    vars: () => run.vars,
    run: () => ({
      id: run.id,
      started_at: new Date(run.startedAt).toISOString(),
      url: `${url}/projects/${run.projectId}/runs/${run.id}`,
    }),
    trigger: () => ({ type: run.trigger, headers: {} }),
  };
  const holdsInput = (root: string): boolean =>
    root === "input" || root === graph.start.id || (root === "previous" && previousIsInput);
  return createScope({
    root: (name) => (Object.hasOwn(builtIn, name) ? builtIn[name]?.() : own(outputs, name)),
    schemaOf: (name) => (holdsInput(name) ? outlineOf(graph.inputSchema) : undefined),
    limits,
  });
}
