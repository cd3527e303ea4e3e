// All that the verdict is given. Times are in milliseconds, by the one clock of the machine.

/** What must become of a run, worked out without the product. */
export interface Expectation {
  /** Such as `run-7`. It is the run's message, and starts the name of each of its calls. */
  tag: string;
  status: string;
  /** The output, or the code of the error. */
  outcome: unknown;
  /** Its children. A run that fails may not get to start them all. */
  children: number;
  /** Calls that must be made, though the outcome does not show them. */
  alsoCalls?: string[];
}

export interface StoredRun {
  id: string;
  tag: string;
  parentId: string | null;
  status: string;
  outcome: unknown;
  finishedAt: number | null;
}

/** A request as an outside service got it. */
export interface Arrival {
  /** `<message>/<node>`, and for a model `/<turn>` too: the same for each repeat. */
  call: string;
  at: number;
  /** Model requests have none. */
  key?: string | null;
  /** Unique, and part of the reply, so a checkpoint shows which reply it kept. */
  receipt: string;
  /** What the model server did in place of a prompt answer. */
  mishap?: string;
}

export interface Checkpoint {
  receipt: string;
  at: number;
}

/** A run or a DBOS workflow has changed hands. */
export interface Handover {
  kind: "run" | "workflow";
  id: string;
  processId: string | null;
  at: number;
}

export interface Death {
  processId: string;
  at: number;
  /** It was not replaced until the survivors had had to take over. */
  forGood?: boolean;
  /** For a freeze: its end, and the steps (`<message>/<node>`) in which it had begun a call. */
  freeze?: { wokenAt: number; inFlight: string[] };
}

export interface Evidence {
  expectations: Expectation[];
  /** The id that the API gave out, by tag. */
  accepted: Record<string, string>;
  runs: StoredRun[];
  arrivals: Arrival[];
  checkpoints: Checkpoint[];
  handovers: Handover[];
  deaths: Death[];
  restarts: number;
  outages: { silences: number; fullDisks: number; neighbours: number };
  /** Whatever is still unfinished in the database. */
  leftovers: string[];
  /** Processes that ended by themselves, and replies that no fault excuses. */
  surprises: string[];
  endedAt: number;
}

export const RECEIPT = "receipt-[0-9]+";

/** `<message>/<node>` */
export function stepOfCall(call: string): string {
  return call.split("/").slice(0, 2).join("/");
}
