import type { Stubs } from "./run";

/** A draft that takes the place of its workflow's published version. */
export interface StandIn {
  workflow_id: string;
  snapshot_id: string;
}

/** A run of one of a document's `tests`. */
export interface TestRehearsal {
  kind: "test";
  /** The test's name. */
  name: string;
  standIn: StandIn | null;
  /** By workflow id: what a call of it gives, at any depth, in place of running it. */
  calls: Stubs;
}

/** A run that repeats an earlier one. */
export interface ReplayRehearsal {
  kind: "replay";
  /** The execution that the replay as a whole repeats. */
  of: string;
  /** Every call is made for real. */
  live: boolean;
}

/**
 * Marks a run, and all below it, as not the real thing: it writes no memory and, unless it is a
 * live replay, nothing outside.
 */
export type Rehearsal = TestRehearsal | ReplayRehearsal;
