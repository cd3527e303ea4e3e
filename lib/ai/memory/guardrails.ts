// What may be injected and what may be written. These hold whatever a model says.
import { cutText, isJsonObject, storableText, type Json } from "@/lib/core/json";
import {
  ENTRY_KINDS,
  type EntryKind,
  type EntrySource,
  type PassData,
  type RecallData,
} from "./records";
import { sourceFinder, type Exchange } from "./sources";
import type { MemoryEntry, MemoryView } from "./views";

export const MAX_ENTRIES = 100;
export const MAX_EPISODES = 10;
const MAX_ENTRY_LENGTH = 1000;

const FACT_LIFE_MS = 30 * 24 * 60 * 60 * 1000;
const EPISODE_REQUEST_LENGTH = 200;

export interface Proposal {
  kind: EntryKind;
  content: string;
  replaces: string | null;
  source: EntrySource;
}

export function isExpired({ kind, created_at }: MemoryEntry, now: number): boolean {
  return kind === "fact" && now - Date.parse(created_at) > FACT_LIFE_MS;
}

/** `closed` has the ids of what came from workflows that the user may no longer use. */
export function sortForInjection(
  { entries, episodes }: MemoryView,
  now: number,
  closed: ReadonlySet<string> = new Set(),
): Pick<RecallData, "injected" | "withheld"> {
  const sorted: Pick<RecallData, "injected" | "withheld"> = { injected: [], withheld: [] };
  for (const entry of entries) {
    if (closed.has(entry.id)) sorted.withheld.push({ ...entry, reason: "not open to this user" });
    else if (isExpired(entry, now))
      sorted.withheld.push({ ...entry, reason: "older than 30 days" });
    else sorted.injected.push(entry);
  }
  for (const episode of episodes) {
    // Such a line would teach the model that this kind of request is answered without a call.
    if (episode.capabilities.length === 0)
      sorted.withheld.push({ ...episode, reason: "nothing was called" });
    else if (closed.has(episode.id))
      sorted.withheld.push({ ...episode, reason: "not open to this user" });
    else sorted.injected.push(episode);
  }
  return sorted;
}

/** Sorts what the model proposed. Each entry needs a source in the exchange. */
export function screen(
  proposed: Json[],
  exchange: Exchange,
): { passed: Proposal[]; blocked: PassData["blocked"] } {
  const passed: Proposal[] = [];
  const blocked: PassData["blocked"] = [];
  if (proposed.length === 0) return { passed, blocked };
  const findSource = sourceFinder(exchange);
  for (const item of proposed.slice(0, 2 * MAX_ENTRIES)) {
    const fields = isJsonObject(item) ? item : { content: item };
    const content =
      typeof fields.content === "string" ? oneLine(fields.content, MAX_ENTRY_LENGTH) : "";
    const named = typeof fields.kind === "string" ? oneLine(fields.kind, 40).toLowerCase() : "";
    const kind = ENTRY_KINDS.find((known) => known === named);
    const replaces = typeof fields.replaces === "string" ? fields.replaces : null;
    if (!kind) blocked.push({ kind: named, content, reason: "unknown kind" });
    else if (content === "") blocked.push({ kind, content, reason: "empty" });
    else if (passed.length === MAX_ENTRIES)
      blocked.push({ kind, content, reason: "too many at once" });
    else {
      const source = findSource(kind, content);
      if (typeof source === "string") blocked.push({ kind, content, reason: source });
      else passed.push({ kind, content, replaces, source });
    }
  }
  return { passed, blocked };
}

/** What was asked and which capabilities ran. It is never given what they returned. */
export function episodeLine(message: string, capabilities: string[]): string {
  const asked =
    oneLine(message, EPISODE_REQUEST_LENGTH) + (message.length > EPISODE_REQUEST_LENGTH ? "…" : "");
  return cutText(
    `Asked: "${asked}" Called: ${capabilities.join(", ") || "nothing"}`,
    MAX_ENTRY_LENGTH,
  );
}

/** The line of an episode whose request must be forgotten. */
export function episodeWithoutRequest(capabilities: string[]): string {
  return episodeLine("(deleted)", capabilities);
}

/** Two entries with the same of this are a repeat. */
export function gist(content: string): string {
  return content
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[.!。]$/, "");
}

function oneLine(text: string, length: number): string {
  return storableText(cutText(text.replace(/\s+/g, " ").trim(), length)).toWellFormed();
}
