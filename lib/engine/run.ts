import type { FileValue } from "@/lib/contract/file";
import type { JsonObject } from "@/lib/contract/json";
import type { RunFacts } from "@/lib/contract/node-context";
import type { PinnedLinks, RunBudget, RunUser } from "@/lib/contract/run";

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
}

/** An unfinished execution, as the engine holds it. */
export interface Run extends RunFacts, RunContext {
  snapshotId: string;
  rootId: string;
  trigger: string;
  input: JsonObject;
  startedAt: number;
  deadline: number;
}

/** Unwinds an executor whose run has ended elsewhere. Never a step's failure. */
export class RunOver extends Error {
  constructor() {
    super("The run has already ended.");
  }
}
