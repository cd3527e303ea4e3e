import { SPENDING_CAP, StepError, WORKFLOW_FAILED } from "@/lib/core/errors";
import type { Ending } from "@/lib/core/node-context";
import { NOT_RECORDED, NOT_STUBBED } from "@/lib/core/rehearsal";
import { isLimit } from "@/lib/core/tries";

/** They bound the whole chain, so each run above fails with the same code. */
const CHAIN_LIMITS = [
  "budget_exceeded",
  "cycle",
  "depth_exceeded",
  "limit_exceeded",
  NOT_STUBBED,
  NOT_RECORDED,
];

const VERBS: Record<string, string> = { cancelled: "was cancelled", timed_out: "timed out" };

/** The error of a step whose child did not succeed. `child` names it, and begins the sentence. */
export function childFailure(child: string, ending: Ending): StepError {
  const { code = "", message = "", node_id } = ending.error ?? {};
  // Members read it as it is, so it must not come to name workflows or nodes.
  if (code === WORKFLOW_FAILED || code === SPENDING_CAP) return new StepError(code, message);
  const place = node_id ? ` at "${node_id}" (${code})` : "";
  const verb = VERBS[ending.status] ?? "failed";
  return new StepError(codeAbove(ending), `${child} ${verb}${place}: ${message}`);
}

export function metLimit({ status, error }: Ending): boolean {
  return status === "timed_out" || (status === "failed" && isLimit(error?.code ?? ""));
}

/** `child_limit` is itself a limit, so no run further up tries again either. */
function codeAbove(ending: Ending): string {
  const code = ending.error?.code ?? "";
  if (CHAIN_LIMITS.includes(code)) return code;
  if (ending.status === "cancelled") return "child_cancelled";
  return metLimit(ending) ? "child_limit" : "child_failed";
}
