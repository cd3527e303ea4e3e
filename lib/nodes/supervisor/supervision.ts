import { createHash } from "node:crypto";
import { StepError } from "@/lib/core/errors";
import { isJsonObject, type Json } from "@/lib/core/json";
import type { NodeContext } from "@/lib/core/node-context";
import type { Worker } from "@/lib/core/node-definition";
import { TEAM_ROOT } from "@/lib/core/workflow/reference";
import type { Offer } from "./decision";
import { FEWEST_DECISIONS, type SupervisorConfig } from "./definition";
import type { Round } from "./prompt";
import { DONE, type Decision, type DecisionSpanData, type SupervisorOutput } from "./records";
import { MAX_TRIES, type Outlook, type Router } from "./router";

/** With `stop_when_stuck`, the same result may come this often. */
const MOST_ALIKE = 2;

/** One activation of a Supervisor: decide, run the worker, and again. */
export class Supervision {
  private readonly rounds: Round[] = [];
  private readonly seen = new Map<string, number>();
  /** Undefined until the worker that gives it has succeeded. */
  private response: Json | undefined;
  /** By all the tries of the step together. */
  private readonly used: { decisions: number };

  constructor(
    private readonly config: SupervisorConfig,
    private readonly context: NodeContext,
    private readonly outlook: Outlook,
    private readonly router: Router,
  ) {
    this.used = context.tries.carry("supervision", { decisions: 0 });
  }

  async run(): Promise<SupervisorOutput> {
    const { max_iterations, team, stop_when_stuck } = this.config;
    for (let left = max_iterations - this.used.decisions; left > 0; left--) {
      const { decision, span } = await this.decide(left);
      this.used.decisions += 1;
      if (left - 1 < FEWEST_DECISIONS) this.context.tries.stop();
      const worker = team.workers.find(({ id }) => id === decision.next_node);
      this.record(span, worker ? "running" : "succeeded");
      if (!worker) return this.finish(decision);
      const { repeats } = await this.delegate(worker, decision, span);
      if (stop_when_stuck && repeats >= MOST_ALIKE) {
        const stuck = `is stuck: "${worker.id}" gave the same result for the same task ${repeats + 1} times (stop_when_stuck).`;
        throw this.failure("no_progress", stuck);
      }
    }
    const spent = `made all its ${max_iterations} decisions without finishing. Raise its max_iterations, or make its goal clearer.`;
    throw this.failure("max_iterations", spent);
  }

  private async decide(left: number): Promise<{ decision: Decision; span: DecisionSpanData }> {
    const { decision, rejected } = await this.router.route(this.rounds, left, this.offer());
    const span: DecisionSpanData = {
      iteration: this.rounds.length + 1,
      ...(decision ?? { next_node: null, reasoning: "", task: "" }),
      rejected,
      step_id: null,
      outcome: null,
      error: null,
      memory: null,
      repeats: 0,
    };
    if (decision) return { decision, span };
    const lost = `got no usable decision from its model in ${MAX_TRIES} tries. ${rejected.at(-1)?.fault}`;
    const failure = this.failure("invalid_route", lost);
    this.record({ ...span, error: { code: failure.code, message: failure.message } }, "failed");
    throw failure;
  }

  private offer(): Offer {
    const { team, result_from } = this.config;
    const awaited = (this.response === undefined && result_from) || null;
    const ids = team.workers.map(({ id }) => id);
    return { targets: awaited ? ids : [...ids, DONE], awaited };
  }

  private async delegate(
    worker: Worker,
    decision: Decision,
    span: DecisionSpanData,
  ): Promise<Round> {
    const { goal, memory } = this.outlook;
    const previous = { goal, task: decision.task, memory: memory.read(worker.readKeys) };
    const outcome = await this.context.runNode({
      key: String(span.iteration),
      nodeId: worker.id,
      previous,
      roots: { [TEAM_ROOT]: previous },
      shared: memory,
    });
    const error =
      "error" in outcome ? { code: outcome.error.code, message: outcome.error.message } : null;
    const result = "output" in outcome ? resultOf(outcome.output) : null;
    const change = error ? null : memory.write(worker.key, result);
    if (!error && (this.config.result_from ?? worker.id) === worker.id) this.response = result;

    const repeats = this.countRepeats([worker.id, decision.task, error, result]);
    const status = error ? "failed" : "succeeded";
    this.record(
      { ...span, step_id: outcome.stepId, outcome: status, error, memory: change, repeats },
      status,
    );
    const round = { decision, error, repeats };
    this.rounds.push(round);
    return round;
  }

  private countRepeats(round: Json): number {
    const digest = createHash("sha256").update(JSON.stringify(round)).digest("base64");
    const repeats = this.seen.get(digest) ?? 0;
    this.seen.set(digest, repeats + 1);
    return repeats;
  }

  private finish(last: Decision): SupervisorOutput {
    const { memory, readKeys } = this.outlook;
    if (this.response === undefined) {
      const message = `No worker gave a result, so the response is empty.${this.lastFailure()}`;
      this.context.record.warn({ code: "no_result", message });
    }
    const decisions = [...this.rounds.map(({ decision }) => decision), last];
    return { response: this.response ?? null, memory: memory.read(readKeys), decisions };
  }

  private record(data: DecisionSpanData, status: "running" | "succeeded" | "failed"): void {
    const name = data.next_node ?? "No decision";
    this.context.record.span({
      key: `decision:${data.iteration}`,
      kind: "decision",
      name,
      status,
      data,
    });
  }

  private failure(code: string, predicate: string): StepError {
    return new StepError(
      code,
      `The Supervisor "${this.context.nodeId}" ${predicate}${this.lastFailure()}`,
    );
  }

  /** What a worker met, such as a limit of its own, is often why its manager could not finish. */
  private lastFailure(): string {
    const failed = this.rounds.findLast(({ error }) => error);
    if (!failed?.error) return "";
    return ` The last worker to fail was "${failed.decision.next_node}" (${failed.error.code}): ${failed.error.message}`;
  }
}

function resultOf(output: Json): Json {
  return isJsonObject(output) && output.response !== undefined ? output.response : output;
}
