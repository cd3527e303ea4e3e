import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, RequestError, StepError } from "@/lib/core/errors";
import { log } from "@/lib/platform/settings/log";

const LONGEST_PAUSE_MS = 2000;

/** For a transaction whose locks must be free by the time that a frozen process is taken over. */
export const IDLE_LIMIT = "SET LOCAL idle_in_transaction_session_timeout = '8s'";

/** No room on the disk, and a database that takes no writes, which is how many hosts meet a full disk. */
const REFUSED_WRITE = /^(53100|25006)$/;
/** Connection faults, shutdowns, a lack of resources, deadlocks and lock timeouts, as pg, Node and Prisma name them. */
const PASSING_CODE =
  /^(08\w{3}|57P0[123]|25P03|55P03|53[023]00|40P01|40001|ECONN\w+|E(HOST|NET)UNREACH|EAI_AGAIN|EPIPE|ETIMEDOUT|P100[128]|P1017|P203[47])$/;
const PASSING_MESSAGE =
  /Connection terminated|connection error and is not queryable|database system is|timeout exceeded when trying to connect|Unable to start a transaction/;

let writeRefusedAt = -Infinity;

/** Where pg and Prisma put PostgreSQL's code, and the error that they wrap. */
interface Fault {
  code?: unknown;
  originalCode?: unknown;
  message?: string;
  cause?: unknown;
  meta?: { driverAdapterError?: unknown };
}

export function isPassingFault(error: unknown): boolean {
  // Our own errors may quote an outside service, whose database is not ours to wait for.
  if (!error || error instanceof StepError || error instanceof RequestError) return false;
  const { code, originalCode = code, message = "", cause, meta } = error as Fault;
  return (
    [REFUSED_WRITE, PASSING_CODE].some((codes) => codes.test(String(originalCode))) ||
    PASSING_MESSAGE.test(message) ||
    isPassingFault(cause ?? meta?.driverAdapterError)
  );
}

export function noteServerError({ code = "" }: { code?: string }): void {
  if (REFUSED_WRITE.test(code)) writeRefusedAt = Date.now();
}

/** A full disk still takes small writes that fit in pages it has, so only a refused write shows it. */
export function refusedWriteWithin(milliseconds: number): boolean {
  return Date.now() - writeRefusedAt < milliseconds;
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
