import type { JsonObject } from "@/lib/core/json";
import { mergeDrafts } from "../document/merge";
import { sameJson } from "../document/values";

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

/** The history once somebody else has turned `before` into `after`. Their changes are in all of it. */
export function rebase({ past, future }: History, before: JsonObject, after: JsonObject): History {
  const withTheirs = (draft: JsonObject): JsonObject => mergeDrafts(before, after, draft);
  return { past: past.map(withTheirs), future: future.map(withTheirs), burst: null };
}

/** Passes over the edits that others have since overwritten. */
export function travel(
  { past, future }: History,
  current: JsonObject,
  direction: "undo" | "redo",
): { history: History; draft: JsonObject } | null {
  const drafts = direction === "undo" ? past : future;
  const at = drafts.findLastIndex((it) => !sameJson(it, current));
  const draft = drafts[at];
  if (!draft) return null;
  const history =
    direction === "undo"
      ? { past: past.slice(0, at), future: [...future, current], burst: null }
      : { past: [...past, current], future: future.slice(0, at), burst: null };
  return { history, draft };
}
