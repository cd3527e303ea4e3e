// Gives each request that starts or creates something a key, and gives it the same key when it is
// sent again before it is known to have succeeded. Keys are in the browser's storage, to outlast a reload.
import type { Action, IdempotencyKey, KeyedAction } from "./api";

const STORAGE_KEY = "switchboard:request-keys";
/** As long as the server keeps a reply. */
const KEPT_MS = 24 * 60 * 60 * 1000;
/** Two presses this close together are one. */
export const DOUBLE_TAP_MS = 500;
/** After these refusals the key can never succeed. */
const SPENT = ["request_interrupted", "idempotency_key_reused"];

type Keys = Record<string, { key: IdempotencyKey; expiresAt: number }>;

/** Holds the keys if the browser's storage cannot. */
let unstored: Keys | null = null;

interface HeldKey {
  key: IdempotencyKey;
  /** The same request is a new one from now on, or from `afterMs` after it was sent. */
  release(afterMs?: number): void;
  /** Keeps the key, unless the code says that it is spent. A refusal says nothing of an earlier try. */
  noteFailure(code: string): void;
}

/** `request` is any JSON that tells this request from others. */
export function holdKey(request: unknown): HeldKey {
  const name = checksum(JSON.stringify(request));
  const sentAt = Date.now();
  const key = load()[name]?.key ?? newKey();
  const keepFor = (milliseconds = 0): void =>
    save({ ...load(), [name]: { key, expiresAt: sentAt + milliseconds } });
  keepFor(KEPT_MS);
  return {
    key,
    release: keepFor,
    noteFailure: (code) => void (SPENT.includes(code) && keepFor(0)),
  };
}

/** The way in which a page calls an action that starts or creates something. `name` tells it from other actions. */
export function once<Args extends unknown[], Value>(
  name: string,
  action: KeyedAction<Args, Value>,
  { doubleTapMs = DOUBLE_TAP_MS } = {},
): Action<Args, Value> {
  return async (...args) => {
    const held = holdKey([name, args]);
    const result = await action(held.key, ...args);
    if (result.ok) held.release(doubleTapMs);
    else held.noteFailure(result.error.code);
    return result;
  };
}

// A page that is served over plain HTTP has neither `crypto.randomUUID` nor `crypto.subtle`.

function newKey(): IdempotencyKey {
  return crypto.getRandomValues(new Uint32Array(4)).join("-") as IdempotencyKey;
}

/** FNV-1a. A request may hold a secret, so its text is not stored. */
export function checksum(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

function load(): Keys {
  try {
    return unexpired(unstored ?? (JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}") as Keys));
  } catch {
    return {};
  }
}

function save(keys: Keys): void {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(unexpired(keys)));
    unstored = null;
  } catch {
    unstored = keys;
  }
}

function unexpired(keys: Keys): Keys {
  return Object.fromEntries(Object.entries(keys).filter(([, it]) => it.expiresAt > Date.now()));
}
