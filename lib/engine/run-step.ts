import { messageOf, StepError, type Warning } from "@/lib/contract/errors";
import { own, type Json } from "@/lib/contract/json";
import { exceededLimit, pastLimit } from "@/lib/contract/limits";
import type {
  Attempt,
  ChildRequest,
  Ending,
  NodeContext,
  NodeExecutors,
  Scope,
} from "@/lib/contract/node-context";
import { throughOutage } from "@/lib/db/outage";
import { derivedId } from "@/lib/executions/ids";
import { log } from "@/lib/settings/log";
import { settings } from "@/lib/settings/settings";
import type { Graph, GraphNode } from "@/lib/workflow/graph";
import { outlineOf } from "@/lib/workflow/input-outline";
import { createScope } from "@/lib/workflow/scope";
import { durableStep, DurabilityError } from "./durability";
import type { Journal } from "./journal";
import { RunOver, type Run } from "./run";
import { StepRecord } from "./step-record";
import type { Arrival, StepOutcome } from "./walk-graph";

export interface StepServices {
  executors: NodeExecutors;
  runChild(journal: Journal, step: StepRecord, child: ChildRequest): Promise<Ending>;
}

type Kept<Result> = { value: Result } | { error: Warning } | { over: true };

/** Room for what an effect wraps around a value, such as `{ status, headers, body }`. */
const WRAPPING_DEPTH = 16;

/** Runs one node and records it. A failure is an outcome; only the run's end or its loss is thrown. */
export async function runStep(
  services: StepServices,
  journal: Journal,
  graph: Graph,
  node: GraphNode,
  arrival: Arrival,
): Promise<StepOutcome> {
  const { run, signal } = journal;
  signal.throwIfAborted();
  const record = new StepRecord(journal, node, arrival.previous);
  let checkpoints = 0;
  const attempt = (): Attempt => ({
    idempotencyKey: derivedId(record.id, "effect", checkpoints),
    deadline: run.deadline,
  });
  const context: NodeContext = {
    run,
    nodeId: node.id,
    previous: arrival.previous,
    scope: scopeFor(run, graph, arrival),
    record,
    signal,
    observe: (name, read) =>
      keep(journal, `${node.id}:${name}:${++checkpoints}`, () =>
        throughOutage(() => read(attempt())),
      ),
    checkpoint: (name, effect) =>
      keep(journal, `${node.id}:${name}:${++checkpoints}`, async () => {
        record.beginEffect(checkpoints);
        // The write is also the last look at the run's status before anything happens outside.
        await journal.write();
        return effect(attempt());
      }),
    runChild: (child) => services.runChild(journal, record, child),
  };

  let outcome: StepOutcome;
  try {
    const executor = own(services.executors, node.type);
    if (!executor)
      throw new StepError("configuration_error", `This release cannot run a "${node.type}" node.`);
    outcome = await executor.run(node.config, context);
    journal.count(outcome.output);
    const { limits } = settings();
    const exceeded = exceededLimit(outcome.output, limits);
    if (exceeded)
      throw new StepError("limit_exceeded", `The step's output ${pastLimit(limits, exceeded)}`);
  } catch (error) {
    if (error instanceof RunOver || error instanceof DurabilityError) throw error;
    outcome = { error: { ...failureOf(error, run), node_id: node.id } };
  }
  record.finish(outcome);
  if (journal.isFull) await journal.write();
  return outcome;
}

async function keep<Result>(
  journal: Journal,
  name: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const { run, signal } = journal;
  signal.throwIfAborted();
  const kept = await durableStep(name, async (): Promise<Kept<Result>> => {
    try {
      const value = await work();
      journal.noteProgress();
      return { value: refuseTooDeep(value) };
    } catch (error) {
      return signal.aborted ? { over: true } : { error: failureOf(error, run) };
    }
  });
  if ("over" in kept) throw new RunOver();
  if ("error" in kept) throw new StepError(kept.error.code, kept.error.message);
  return kept.value;
}

/** Writing out a value that is nested thousands deep would overflow the stack. */
function refuseTooDeep<Result>(value: Result): Result {
  const { limits } = settings();
  const depthAlone = {
    ...limits,
    payloadBytes: Infinity,
    jsonDepth: limits.jsonDepth + WRAPPING_DEPTH,
  };
  if (!exceededLimit((value ?? null) as Json, depthAlone)) return value;
  throw new StepError("limit_exceeded", `The reply ${pastLimit(limits, "jsonDepth")}`);
}

export function failureOf(error: unknown, run: Run): Warning {
  if (error instanceof StepError) return { code: error.code, message: error.message };
  log().error({ err: error, execution_id: run.id }, "A run met an unexpected error");
  return {
    code: "internal_error",
    message: `Switchboard met an unexpected error: ${messageOf(error)}`,
  };
}

function scopeFor(run: Run, graph: Graph, { previous, previousIsInput, outputs }: Arrival): Scope {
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
    vars: () => ({}),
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
