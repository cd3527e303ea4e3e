/** One thing wrong with a document or an input. */
export interface Problem {
  code: string;
  message: string;
  node_id: string | null;
  /** Dotted. From the node (`config.values.city`) when there is one, else from the whole value. */
  path: string;
}

export interface Warning {
  code: string;
  message: string;
}

/** The code of a Fail node's error, whose message a builder wrote for the workflow's users. */
export const WORKFLOW_FAILED = "workflow_failed";

/** The code of a refusal or a failure at a spending cap. Its message is written for the user too. */
export const SPENDING_CAP = "spending_cap";

// The pages and the command are separate bundles, each with its own copy of these classes.
// The brands let `instanceof` hold across the two.
const REQUEST_ERROR = Symbol.for("switchboard.RequestError");
const STEP_ERROR = Symbol.for("switchboard.StepError");
const START_ERROR = Symbol.for("switchboard.StartError");

function hasBrand(value: unknown, brand: symbol): boolean {
  return typeof value === "object" && value !== null && brand in value;
}

export type RequestStatus = 400 | 401 | 402 | 403 | 404 | 409 | 413 | 422 | 429 | 503;

/** Refuses what somebody asked for. Its message is shown to them. */
export class RequestError extends Error {
  readonly [REQUEST_ERROR] = true;

  constructor(
    readonly status: RequestStatus,
    readonly code: string,
    message: string,
    readonly problems?: Problem[],
    /** More keys for the reply's `error`. */
    readonly details?: Record<string, unknown>,
  ) {
    super(message);
  }

  static override [Symbol.hasInstance](value: unknown): value is RequestError {
    return hasBrand(value, REQUEST_ERROR);
  }
}

/** Fails a step. Its code and message go into the run's record. */
export class StepError extends Error {
  readonly [STEP_ERROR] = true;

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }

  static override [Symbol.hasInstance](value: unknown): value is StepError {
    return hasBrand(value, STEP_ERROR);
  }
}

/** Stops a command. Its message is the one line that is printed. */
export class StartError extends Error {
  readonly [START_ERROR] = true;

  static override [Symbol.hasInstance](value: unknown): value is StartError {
    return hasBrand(value, START_ERROR);
  }
}

export function notFound(thing: string): RequestError {
  return new RequestError(404, "not_found", `No such ${thing}.`);
}

export function invalid(code: string, summary: string, problems: Problem[]): RequestError {
  const more = problems.length > 1 ? ` (and ${problems.length - 1} more)` : "";
  return new RequestError(422, code, `${summary}: ${problems[0]?.message}${more}`, problems);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A step's failure as a value. Anything else, such as the end of its run, is thrown on. */
export function failureOf(error: unknown): Warning {
  if (error instanceof StepError) return { code: error.code, message: error.message };
  throw error;
}
