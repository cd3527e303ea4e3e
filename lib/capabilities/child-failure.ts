import { StepError } from "@/lib/contract/errors";
import type { Ending } from "@/lib/contract/node-context";

/** They bound the whole chain, so each run above fails with the same code. */
const CHAIN_LIMITS = ["budget_exceeded", "cycle", "depth_exceeded", "limit_exceeded"];

const VERBS: Record<string, string> = { cancelled: "was cancelled", timed_out: "timed out" };

/** The error of a step whose child did not succeed. `child` names it, and begins the sentence. */
export function childFailure(child: string, { status, error }: Ending): StepError {
  const { code = "", message = "", node_id } = error ?? {};
  const place = node_id ? ` at "${node_id}" (${code})` : "";
  return new StepError(
    CHAIN_LIMITS.includes(code)
      ? code
      : status === "cancelled"
        ? "child_cancelled"
        : "child_failed",
    `${child} ${VERBS[status] ?? "failed"}${place}: ${message}`,
  );
}
