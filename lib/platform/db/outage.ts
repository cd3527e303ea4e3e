import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, RequestError, StepError } from "@/lib/core/errors";
import { log } from "@/lib/platform/settings/log";

const LONGEST_PAUSE_MS = 2000;

/** For a transaction whose locks must be free by the time that a frozen process is taken over. */
export const IDLE_LIMIT = "SET LOCAL idle_in_transaction_session_timeout = '8s'";

/** Connection faults, shutdowns, too many connections, deadlocks and lock timeouts, as pg and Prisma name them. */
const PASSING_CODE =
  /^(08\w{3}|57P0[123]|25P03|55P03|53300|40P01|40001|ECONN\w+|EPIPE|ETIMEDOUT|P100[128]|P1017|P2034)$/;
const PASSING_MESSAGE =
  /Connection terminated|connection error and is not queryable|database system is/;

export function isPassingFault(error: unknown): boolean {
  // Our own errors may quote an outside service, whose database is not ours to wait for.
  if (!(error instanceof Error) || error instanceof StepError || error instanceof RequestError)
    return false;
  return (
    ("code" in error && PASSING_CODE.test(String(error.code))) ||
    PASSING_MESSAGE.test(error.message)
  );
}

/** Runs work that may safely run twice, again and again while the database is out of reach. */
export async function throughOutage<Result>(work: () => Promise<Result>): Promise<Result> {
  for (let pause = 50; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    try {
      return await work();
    } catch (error) {
      if (!isPassingFault(error)) throw error;
      if (pause === 50) log().warn(`Waiting for the database: ${messageOf(error)}`);
      await sleep(pause, undefined, { ref: false });
    }
  }
}
