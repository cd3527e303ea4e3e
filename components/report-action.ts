import type { Warning } from "@/lib/core/errors";
import { type ActionResult, settle } from "./api";
import { toast } from "./ui/toast";

/** Tells the outcome of an action that has no form to show it in. `success` is a message, or what to do then. */
export async function reportAction<Value>(
  call: Promise<ActionResult<Value>>,
  success: string | ((value: Value) => unknown),
): Promise<void> {
  const result = await settle(call);
  if (!result.ok) toast.error(result.error.message);
  else if (typeof success === "string") toast.success(success);
  else await success(result.value);
}

/** Says what a publish's tests could not check, until it is closed. */
export function warnOf([first, ...rest]: Warning[] = []): void {
  if (!first) return;
  const description =
    rest.length > 0 ? `And ${rest.length} more. Run all tests to see them.` : undefined;
  toast.warning(first.message, { description, duration: Infinity, closeButton: true });
}
