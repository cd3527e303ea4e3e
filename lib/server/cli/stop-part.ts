import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/lib/core/errors";

/** Runs that a stop cuts short are taken over at the next start. */
const PART_STOP_MS = 10_000;

/** A part that fails to stop, or hangs, must not keep the database running. */
export async function stopPart(stop: (() => Promise<void>) | undefined): Promise<void> {
  try {
    await Promise.race([stop?.(), sleep(PART_STOP_MS)]);
  } catch (error) {
    console.error(`While stopping: ${messageOf(error)}`);
  }
}
