import { type ActionResult, settle } from "./api";
import { toast } from "./ui/toast";

/** Tells the outcome of an action that has no form to show it in. */
export async function reportAction(
  call: Promise<ActionResult<unknown>>,
  success: string,
): Promise<void> {
  const result = await settle(call);
  if (result.ok) toast.success(success);
  else toast.error(result.error.message);
}
