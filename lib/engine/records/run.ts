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
  timezone?: string;
}

/** An unfinished execution, as the engine holds it. */
export interface Run extends RunFacts, RunContext {
  snapshotId: string;
  rootId: string;
  trigger: string;
  input: JsonObject;
  startedAt: number;
  deadline: number;
  /**
   * Rises each time that the run is woken or taken over, in the `wakes` column. Every write names
   * it, so a process that has lost the run can write nothing.
   */
  epoch: number;
}
