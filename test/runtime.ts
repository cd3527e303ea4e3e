import { afterAll, afterEach, beforeAll } from "vitest";
import type { Settings } from "@/lib/platform/settings/settings";
import { startRuntime, type Runtime } from "@/lib/server/runtime/runtime";
import { Api, closeModels } from "./api-client";
import { createMigratedDatabase, useTestDatabase } from "./database";
import { closeServices } from "./web-service";

/** The whole product but its pages, in the calling test file's process, on a database of its own. */
export function useRuntime(
  overrides: Partial<Settings> = {},
  create = createMigratedDatabase,
): Api {
  let runtime: Runtime;
  useTestDatabase(overrides, create);
  beforeAll(async () => {
    runtime = await startRuntime({ takeOver: true });
  });
  afterEach(async () => {
    await Promise.all([closeModels(), closeServices()]);
  });
  afterAll(() => runtime.stop());
  return new Api((path, init) => runtime.fetch(new Request(`http://localhost${path}`, init)));
}
