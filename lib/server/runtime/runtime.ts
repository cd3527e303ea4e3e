import { randomBytes } from "node:crypto";
import { installExample } from "@/lib/features/publishing/install-example";
import { startAuth } from "@/lib/platform/access/auth";
import { setupLink } from "@/lib/platform/access/first-visit";
import { applySignOnRules } from "@/lib/projects/sign-on";
import { createApi } from "@/lib/server/api/api";
import { startWork, type Work } from "./work";

export interface Runtime extends Work {
  fetch(request: Request, bindings?: object): Promise<Response>;
  /** Lets commands that can read the data directory use this process's API. */
  localKey: string;
  /** Null once the first account exists. */
  setupLink: string | null;
}

/** Runs executions and answers the API. The platform must be open. */
export async function startRuntime(options: { takeOver: boolean }): Promise<Runtime> {
  startAuth(applySignOnRules);
  await installExample();
  const work = await startWork(options);
  const localKey = randomBytes(32).toString("base64url");
  const api = createApi(localKey);
  return {
    ...work,
    fetch: async (request, bindings) => api.fetch(request, bindings),
    localKey,
    setupLink: await setupLink(),
  };
}
