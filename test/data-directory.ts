import { inject } from "vitest";
import { copyOfFolder } from "./process";

/**
 * A data directory as a first start and a clean stop leave it, with the test secret. A copy costs
 * far less than that start. `cleanUp` removes it.
 */
export function usedDataDir(): string {
  return copyOfFolder(inject("usedDataDir"));
}
