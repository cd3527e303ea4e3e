import { atTime } from "@/lib/core/deadline";
import type { Warning } from "@/lib/core/errors";
import type { EffectContext, Tries } from "@/lib/core/node-context";
import { isLasting, TRY_SPAN, type FailedTry } from "@/lib/core/tries";
import type { GraphNode } from "@/lib/core/workflow/graph";
import { unlessOver } from "../run-over";

/** What one step keeps from each of its tries to the next. */
export class StepTries implements Tries {
  private readonly carried = new Map<string, unknown>();
  private number = 1;
  private stopped = false;
  private askedMs = 0;

  /** Each `attempt` of a node that has `repeat` gets its tries anew. */
  constructor(
    private readonly node: GraphNode,
    readonly attempt = 1,
  ) {}

  carry<Value extends object>(key: string, initial: Value): Value {
    if (!this.carried.has(key)) this.carried.set(key, initial);
    return this.carried.get(key) as Value;
  }

  stop(): void {
    this.stopped = true;
  }

  get areSeveral(): boolean {
    return (this.node.retry?.attempts ?? 1) > 1;
  }

  delayNext(milliseconds: number): void {
    this.askedMs = milliseconds;
  }

  /** Records a failed try and waits for the next. Gives the step's error if there is to be none. */
  async afterFailure(error: Warning, context: EffectContext): Promise<Warning | null> {
    const { retry, definition } = this.node;
    // A pure node would only fail again, and may take no checkpoint.
    if (!retry || definition.pure || this.number >= retry.attempts) return error;
    const seconds = Math.max(retry.backoff_seconds * 2 ** (this.number - 1), this.askedMs / 1000);
    this.askedMs = 0;
    // Kept whole: recovery must take the same way, even if the try now words its failure otherwise.
    const verdict = await context.observe("retry", async ({ deadline }) => {
      const resumeAt = Date.now() + seconds * 1000;
      const isLast = this.stopped || isLasting(error.code) || resumeAt >= deadline;
      return { error, resumeAt: isLast ? null : resumeAt };
    });
    if (verdict.resumeAt === null) return verdict.error;

    const data: FailedTry = { error: verdict.error, wait_seconds: seconds };
    const name = `Try ${this.number} of ${retry.attempts}`;
    context.record.span({ key: TRY_SPAN, kind: TRY_SPAN, name, status: "failed", data });
    this.number += 1;
    await sleepUntil(verdict.resumeAt, context.signal);
    return null;
  }
}

function sleepUntil(time: number, signal: AbortSignal): Promise<void> {
  let callOff = (): void => {};
  const due = new Promise<void>((resolve) => (callOff = atTime(time, resolve)));
  return unlessOver(due, signal).finally(callOff);
}
