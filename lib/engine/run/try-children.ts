import { StepError } from "@/lib/core/errors";
import type { ChildRequest, Ending } from "@/lib/core/node-context";

/** The children that one try waits for. A run that outlives the try's failure must not keep them going. */
export class TryChildren {
  private readonly failed = new AbortController();
  private readonly going = new Set<Promise<Ending>>();

  run(child: ChildRequest, start: (child: ChildRequest) => Promise<Ending>): Promise<Ending> {
    const signal = AbortSignal.any([child.signal, this.failed.signal]);
    const ending = start({ ...child, signal }).finally(() => this.going.delete(ending));
    this.going.add(ending);
    return ending;
  }

  async cancel(): Promise<void> {
    this.failed.abort(new StepError("cancelled", "its step failed."));
    while (this.going.size > 0) await Promise.allSettled(this.going);
  }
}
