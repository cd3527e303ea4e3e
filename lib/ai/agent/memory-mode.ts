export const MEMORY_MODES = ["internal", "external", "both", "none"] as const;

export type MemoryMode = (typeof MEMORY_MODES)[number];

/** The mode of a node that sets none. */
export function inferredMode(memoryEnabled: boolean, hasProvider: boolean): MemoryMode {
  if (memoryEnabled) return hasProvider ? "both" : "internal";
  return hasProvider ? "external" : "none";
}

export function usesBuiltIn(mode: MemoryMode): boolean {
  return mode === "internal" || mode === "both";
}

export function usesProvider(mode: MemoryMode): boolean {
  return mode === "external" || mode === "both";
}
