// Memory as the Debugger shows it. Browser-safe.
import type { MemoryMode } from "@/lib/ai/agent/memory-mode";
import type { JsonObject } from "@/lib/core/json";
import type { Episode, MemoryAddress, MemoryEntry } from "./views";

export const ENTRY_KINDS = ["preference", "correction", "fact"] as const;

export type EntryKind = (typeof ENTRY_KINDS)[number];

/** A project's list of memories stops at this many. */
export const MAX_LISTED = 1000;

export type WithheldReason = "older than 30 days" | "nothing was called" | "not open to this user";

/** The data of the span of kind `memory`, which every Super Agent step has: what it read at its start. */
export interface RecallData {
  mode: MemoryMode;
  /** Null when the mode has no built-in memory, the run has no user, or its document is not saved. */
  address: MemoryAddress | null;
  injected: (MemoryEntry | Episode)[];
  withheld: ((MemoryEntry | Episode) & { reason: WithheldReason })[];
}

/** The passages that an entry rests on. */
export interface EntrySource {
  /** The tool whose result holds them. Null for the user's own message. */
  tool_name: string | null;
  text: string;
}

export type BlockedReason =
  | "no successful capability call"
  | "not in a result"
  | "not in the user's words"
  | "only asked about"
  | "already remembered"
  | "unknown kind"
  | "empty"
  | "too many at once";

/**
 * The data of the span of kind `memory_pass`. It is `running` from the end of the step until the pass
 * is over, which is after its run is final. It ends `cancelled` if it was `voided`, and `failed`, with
 * the episode written all the same, if the model gave nothing usable.
 */
export interface PassData {
  /** `replaced` is the content of the entry that this one took the place of. The first release kept no `source`. */
  written: (MemoryEntry & { replaced: string | null; source?: EntrySource })[];
  blocked: { kind: string; content: string; reason: BlockedReason }[];
  episode: Episode | null;
  /** How many of the oldest were dropped to stay within the caps. */
  evicted: number;
  voided: "the run was cancelled" | "the memory was deleted" | null;
  error: { code: string; message: string } | null;
}

/** The data of a span of kind `provider`, named `context` or `report`. */
export interface ProviderData {
  url: string;
  request: JsonObject;
  /** Null if no reply came. */
  status: number | null;
  /** For `context`: the text that was injected. */
  context: string | null;
  /** It was longer than `max_chars`. */
  cut: boolean;
  error: { code: string; message: string } | null;
}
