import type { FileValue } from "@/lib/core/file";
import type { JsonObject } from "@/lib/core/json";
import type { RunFacts } from "@/lib/core/node-context";
import type { Rehearsal } from "@/lib/core/rehearsal";
import type { PinnedLinks, RunBudget, RunUser, Stubs, TriggerDetails } from "@/lib/core/run";

/** The `context` column. */
export interface RunContext {
  user: RunUser | null;
  ancestors: string[];
  /** The ids of the executions and steps above it, whose totals its usage counts towards. */
  lineage: string[];
  links: PinnedLinks;
  attachments: FileValue[];
  conversationId: string | null;
  isTest: boolean;
  budgets: RunBudget[];
  /** The project's variables that it reads, as they were when it started. */
  vars: JsonObject;
  stubs?: Stubs;
  rehearsal?: Rehearsal;
  triggerDetails?: TriggerDetails;
  keyId?: string;
}

/** An unfinished execution, as the engine holds it. */
export interface Run extends RunFacts, RunContext {
  snapshotId: string;
  rootId: string;
  trigger: string;
  input: JsonObject;
  startedAt: number;
  deadline: number;
  /** How often it had been let go and woken when it was loaded. A copy with an older count is stale. */
  wakes: number;
}

/** Unwinds an executor whose run has ended elsewhere, or was let go to wait. Never a step's failure. */
export class RunOver extends Error {
  constructor() {
    super("The run has already ended.");
  }
}

/** Stops waiting for `work` when the run ends or is let go. */
export function unlessOver<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(new RunOver());
    if (signal.aborted) giveUp();
    signal.addEventListener("abort", giveUp);
    void work.then(resolve, reject).finally(() => signal.removeEventListener("abort", giveUp));
  });
}
