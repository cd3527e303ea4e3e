import { randomBytes } from "node:crypto";
import { startAuth } from "@/lib/access/auth";
import { setupLink } from "@/lib/access/first-visit";
import { createApi } from "@/lib/api/api";
import { launchEngine } from "@/lib/engine/engine";
import { setEngine } from "@/lib/executions/engine";
import { executors } from "@/lib/nodes/executors";
import { installExample } from "@/lib/projects/install-example";
import { loadSnapshot } from "@/lib/projects/snapshots";
import { loadVariables } from "@/lib/projects/variables";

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
  const localKey = randomBytes(32).toString("base64url");
  const api = createApi(localKey);
  return {
    fetch: async (request, bindings) => api.fetch(request, bindings),
    localKey,
    setupLink: await setupLink(),
    stop: () => engine.stop(),
  };
}
