import type { Measurement } from "../closed-loop";

/** In the order in which they are measured, so that the plain delegate finds the fewest runs stored. */
export const WORKLOADS = ["delegate", "onOffer", "calls", "chat", "chain", "stored"] as const;
export type WorkloadName = (typeof WORKLOADS)[number];

/** Numbers of records, by their kind. */
export type Counts = Record<string, number>;

/** One workload on one side. */
export interface Subject {
  /** A closed loop that checks every answer. */
  loop(clients: number, seconds: number): Promise<Measurement>;
  /** What each run must add to `countRecords`. */
  recordsPerRun: Counts;
}

export interface Running {
  /** These and their descendants are all its processes. */
  pids(): number[];
  /** Asks for the chain's editor, as someone who is signed in. */
  showEditor?(): Promise<void>;
  /** Each does any set-up that is still needed. */
  workloads: Partial<Record<WorkloadName, () => Subject | Promise<Subject>>>;
  countRecords(): Promise<Counts>;
  stop(): Promise<unknown>;
}

/** A product that has been set up with the workloads, and stopped. */
export interface Side {
  /** Its version and its Node's. */
  description: string;
  /** How long it rests before its memory is read, in lengths of a measurement. Null: it is not read. */
  rest: number | null;
  /** Starts it on its data, and settles when a chain run has answered. */
  start(): Promise<Running>;
}
