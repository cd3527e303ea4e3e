import { messageOf } from "@/lib/core/errors";
import { log } from "@/lib/platform/settings/log";

/** Does the work now, and again after each pause, until the returned function is called. */
export function repeat(what: string, pauseMs: number, work: () => Promise<void>): () => void {
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;
  let lastFault = "";

  async function round(): Promise<void> {
    try {
      await work();
      lastFault = "";
    } catch (error) {
      if (!stopped && messageOf(error) !== lastFault)
        log().warn(`Could not ${what}: ${messageOf(error)}`);
      lastFault = messageOf(error);
    }
    // Up to a fifth early. Sweeps that kept in step would each hold a database connection open.
    if (!stopped) timer = setTimeout(() => void round(), pauseMs * (1 - Math.random() / 5));
  }

  void round();
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}
