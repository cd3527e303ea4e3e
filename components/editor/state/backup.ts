import { checksum } from "@/components/idempotency";
import { isJsonObject, type JsonObject } from "@/lib/core/json";
import type { Typed } from "./unfinished";

/** Work that the server has not confirmed. */
interface UnsavedWork extends Partial<Typed> {
  /** Null if it is saved, and only text beside it is not. */
  draft: JsonObject | null;
  /** The revision that it was made from. */
  revision: number;
  /** Fingerprints of the drafts that were sent and never answered. One may have arrived. */
  unanswered: string[];
}

export interface Backup {
  /** False when the browser has no room, or allows no storage. */
  write: (work: UnsavedWork) => boolean;
  clear: () => void;
  /** Takes over what an earlier editor of this workflow left behind. */
  inherit: () => UnsavedWork | null;
}

/** Each editor has a key of its own, so that two tabs never overwrite each other's work. */
export function browserBackup(owner: string, storage: () => Storage = () => localStorage): Backup {
  const prefix = `switchboard:unsaved:${owner}:`;
  const ownKey = `${prefix}${Date.now()}-${Math.random().toString(36).slice(2)}`;

  function attempt<Value>(work: (storage: Storage) => Value): Value | null {
    try {
      return work(storage());
    } catch {
      return null;
    }
  }

  function inherit(from: Storage): UnsavedWork | null {
    const keys = Array.from({ length: from.length }, (_, index) => from.key(index) ?? "");
    const newest = keys
      .filter((key) => key.startsWith(prefix) && key !== ownKey)
      .sort()
      .at(-1);
    if (!newest) return null;
    const text = from.getItem(newest) ?? "";
    from.removeItem(newest);
    const work: unknown = JSON.parse(text);
    return isUnsavedWork(work) ? work : null;
  }

  return {
    write: (work) => attempt((to) => to.setItem(ownKey, JSON.stringify(work))) !== null,
    clear: () => void attempt((from) => from.removeItem(ownKey)),
    inherit: () => attempt(inherit),
  };
}

function isUnsavedWork(value: unknown): value is UnsavedWork {
  if (!isJsonObject(value)) return false;
  const { draft, revision, unanswered } = value;
  return (
    (draft === null || isJsonObject(draft)) &&
    Number.isInteger(revision) &&
    Array.isArray(unanswered)
  );
}

/** Its length and its FNV-1a hash: enough to recognise one's own draft among a handful. */
export function fingerprint(text: string): string {
  return `${text.length}:${checksum(text) >>> 0}`;
}
