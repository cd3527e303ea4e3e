import type { NodeContext } from "./node-context";
import { mayWriteOutside } from "./rehearsal";

/** Lets time pass with the run parked. Tests, and replays that are not live, go straight on. */
export async function pause(context: NodeContext, key: string, timeoutMs: number): Promise<void> {
  if (timeoutMs > 0 && mayWriteOutside(context.run.rehearsal))
    await context.waitFor({ key, timeoutMs });
}
