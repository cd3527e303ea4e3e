import { randomBytes } from "node:crypto";
import { startAuth } from "@/lib/access/auth";
import { setupLink } from "@/lib/access/first-visit";
import { createApi } from "@/lib/api/api";
import { launchEngine } from "@/lib/engine/engine";
import { repeat } from "@/lib/engine/repeat";
import { setEngine } from "@/lib/executions/engine";
import { executors } from "@/lib/nodes/executors";
import { installExample } from "@/lib/projects/install-example";
import { loadSnapshot } from "@/lib/projects/snapshots";
import { loadVariables } from "@/lib/projects/variables";
import { fireSchedules } from "@/lib/triggers/fire-schedules";

const SCHEDULE_SWEEP_MS = 1000;

export interface Runtime {
  fetch(request: Request, bindings?: object): Promise<Response>;
  /** Lets commands that can read the data directory use this process's API. */
  localKey: string;
  /** Null once the first account exists. */
  setupLink: string | null;
  stop(): Promise<void>;
}

/** Wires the node registry, the engine and the API together. The platform must be open. */
export async function startRuntime(options: { takeOver: boolean }): Promise<Runtime> {
  startAuth();
  await installExample();
  const engine = await launchEngine({ executors, loadSnapshot, loadVariables }, options);
  setEngine(engine);
  // A short-lived process would leave a schedule's run half done.
  const stopSchedules = options.takeOver
    ? repeat("fire schedules", SCHEDULE_SWEEP_MS, fireSchedules)
    : null;
  const localKey = randomBytes(32).toString("base64url");
  const api = createApi(localKey);
  return {
    fetch: async (request, bindings) => api.fetch(request, bindings),
    localKey,
    setupLink: await setupLink(),
    stop: () => {
      stopSchedules?.();
      return engine.stop();
    },
  };
}
