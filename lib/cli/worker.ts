import { once } from "node:events";
import { readSettings } from "@/lib/settings/read-settings";
import { stopSignal } from "./stop-signal";

/** Runs executions until it is told to stop. */
export async function worker(): Promise<void> {
  const signal = stopSignal();
  const stopRequested = once(signal, "abort");
  Object.assign(process.env, { NODE_ENV: "production" });
  const configured = readSettings();
  const { openPlatform } = await import("@/lib/runtime/platform");
  const platform = await openPlatform(configured);
  try {
    const { startWork } = await import("@/lib/runtime/work");
    const work = await startWork({ takeOver: true });
    console.log("Switchboard worker is ready.");
    await stopRequested;
    await work.stop();
  } finally {
    await platform.close();
  }
}
