import { isDeepStrictEqual } from "node:util";
import type { Json, JsonObject } from "@/lib/core/json";
import type { MemoryKeys } from "@/lib/core/node-definition";
import { allows } from "@/lib/core/workflow/memory-keys";
import type { MemoryChange } from "./records";

/**
 * The results that a team has gathered, shared by every Supervisor under the same top one.
 * It is never stored: recovery builds it again from the workers' checkpoints.
 */
export class TeamMemory {
  /** Counts the changes. */
  version = 0;
  private readonly entries = new Map<string, { value: Json; version: number }>();

  write(key: string, value: Json): MemoryChange {
    const before = this.entries.get(key);
    if (before && isDeepStrictEqual(before.value, value))
      return { key, change: "unchanged", value: null };
    this.entries.set(key, { value, version: ++this.version });
    return { key, change: before ? "replaced" : "added", value };
  }

  /** What these keys allow, of all that changed after `since`. */
  read(keys: MemoryKeys, since = 0): JsonObject {
    return Object.fromEntries(
      [...this.entries]
        .filter(([key, { version }]) => version > since && allows(keys, key))
        .map(([key, { value }]) => [key, value]),
    );
  }
}
