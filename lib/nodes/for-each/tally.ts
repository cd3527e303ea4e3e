import { childFailure, metLimit } from "@/lib/ai/capabilities/child-failure";
import { StepError, type Warning } from "@/lib/core/errors";
import { cutText, type Json, type JsonObject } from "@/lib/core/json";
import { measure, pastLimit } from "@/lib/core/limits";
import type { Ending, Tries } from "@/lib/core/node-context";
import { settings } from "@/lib/platform/settings/settings";
import { itemName } from "./item-name";
import type { ItemError } from "./item-views";

/** So that the errors of the longest list fit in one output. The item's run has the whole message. */
const MAX_MESSAGE_LENGTH = 500;

/** Gathers what the items came to, and knows when there is no use in going on. */
export class Tally {
  private readonly stopping = new AbortController();
  private readonly errors: ItemError[] = [];
  private bytes = 0;

  constructor(
    private readonly workflowName: string,
    private readonly stopsAtError: boolean,
    /** The outputs by index, which may hold those of an earlier try. */
    private readonly results: Map<number, Json>,
    private readonly tries: Tries,
  ) {}

  /** Aborts with the step's error. */
  get signal(): AbortSignal {
    return this.stopping.signal;
  }

  refuse(index: number, { code, message }: Warning): void {
    this.fail(index, { code, message }, new StepError(code, `${itemName(index)}: ${message}`));
  }

  end(index: number, ending: Ending): void {
    if (ending.status === "succeeded") return this.succeed(index, ending.output);
    // The step may have failed with another item's error, and another try would run this one too.
    if (metLimit(ending)) this.tries.stop();
    const failure = childFailure(`${itemName(index)}: "${this.workflowName}"`, ending);
    this.fail(index, ending.error ?? failure, failure);
  }

  output(count: number): JsonObject {
    this.signal.throwIfAborted();
    return {
      results: Array.from({ length: count }, (_, index) => this.results.get(index) ?? null),
      errors: this.errors.toSorted((one, other) => one.index - other.index),
    };
  }

  private succeed(index: number, output: Json): void {
    const { limits } = settings();
    this.results.set(index, output);
    this.bytes += measure(output, limits).bytes;
    if (this.bytes <= limits.payloadBytes) return;
    const message = `The list of results ${pastLimit(limits, "payloadBytes")}`;
    this.stopping.abort(new StepError("limit_exceeded", message));
  }

  private fail(index: number, { code, message }: Warning, failure: StepError): void {
    if (this.stopsAtError) this.stopping.abort(failure);
    else this.errors.push({ index, code, message: cutText(message, MAX_MESSAGE_LENGTH) });
  }
}
