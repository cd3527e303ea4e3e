import { sortForInjection } from "@/lib/ai/memory/guardrails";
import type { WithheldReason } from "@/lib/ai/memory/records";
import type { Episode, MemoryEntry } from "@/lib/ai/memory/views";

export const WITHHELD_NOTES: Record<WithheldReason, string> = {
  "older than 30 days": "A fact this old stays stored, but the model is no longer told it.",
  "not open to this user": "It came from a workflow that this user may no longer use.",
  "nothing was called": "The model is never told of a run in which nothing was called.",
};

/** Why a run that starts at `now` would not be given the item, or null if it would. */
export function withheldReason(item: MemoryEntry | Episode, now: number): WithheldReason | null {
  const memory =
    item.kind === "episode" ? { entries: [], episodes: [item] } : { entries: [item], episodes: [] };
  return sortForInjection(memory, now).withheld[0]?.reason ?? null;
}
