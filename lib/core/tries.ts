import type { Warning } from "./errors";

/** The kind of the span that closes each try that was followed by another. */
export const TRY_SPAN = "try";

/** The code in such a span if the try succeeded, and its node's `repeat.until` did not hold. */
export const NOT_YET = "not_yet";

export interface FailedTry {
  error: Warning;
  /** Before the next try. */
  wait_seconds: number;
}

const LIMITS = [
  "agent_timeout",
  "budget_exceeded",
  "callback_timeout",
  "child_limit",
  "code_memory",
  "code_timeout",
  "cycle",
  "depth_exceeded",
  "file_too_large",
  "job_memory",
  "job_timeout",
  "limit_exceeded",
  "max_iterations",
  "model_reply_too_large",
  "no_progress",
  "recovery_exhausted",
  "repeat_exhausted",
  "response_too_large",
  "spending_cap",
  "timed_out",
];

const MISTAKES = [
  "access_denied",
  "address_blocked",
  "configuration_error",
  "credential_origin",
  "credential_type",
  "invalid_address",
  "invalid_body",
  "invalid_header",
  "invalid_input",
  "invalid_pattern",
  "invalid_query",
  "invalid_url",
  "no_model",
  "not_published",
  "not_recorded",
  "not_stubbed",
  "own_database",
  "reference_not_found",
  "sql_read_only",
  "type_mismatch",
  "unhandled_branch",
  "unknown_credential",
  "unknown_file",
  "unknown_workflow",
];

const LASTING = new Set(["cancelled", "child_cancelled", ...LIMITS, ...MISTAKES]);

export function isLimit(code: string): boolean {
  return LIMITS.includes(code);
}

/** Another try would get round a limit or a cancellation, or repeat a mistake in the workflow. */
export function isLasting(code: string): boolean {
  return LASTING.has(code);
}
