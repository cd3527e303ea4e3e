import type { JsonObject } from "@/lib/core/json";

const LONGEST_HISTORY = 200;
const BURST_GAP_MS = 1000;

export interface History {
  past: readonly JsonObject[];
  future: readonly JsonObject[];
  /** Edits of one group that follow each other closely, such as typing, are undone together. */
  burst: { group: string; at: number } | null;
}

export const NO_HISTORY: History = { past: [], future: [], burst: null };

/** The history once `replaced` has given way to an edit. */
export function record(
  { past, burst }: History,
  replaced: JsonObject,
  group: string | undefined,
  now: number,
): History {
  const continues = burst !== null && burst.group === group && now - burst.at < BURST_GAP_MS;
  return {
    past: continues ? past : [...past.slice(1 - LONGEST_HISTORY), replaced],
    future: [],
    burst: group === undefined ? null : { group, at: now },
  };
}

export function travel(
  { past, future }: History,
  current: JsonObject,
  direction: "undo" | "redo",
): { history: History; draft: JsonObject } | null {
  const draft = (direction === "undo" ? past : future).at(-1);
  if (!draft) return null;
  const history =
    direction === "undo"
      ? { past: past.slice(0, -1), future: [...future, current], burst: null }
      : { past: [...past, current], future: future.slice(0, -1), burst: null };
  return { history, draft };
}
