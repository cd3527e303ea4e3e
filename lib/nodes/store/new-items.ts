// An item counts as seen from the moment that it is passed, so runs at the same time share none. The
// transaction that ends a run with anything but success forgets its items again.
import { createHash } from "node:crypto";
import { StepError } from "@/lib/core/errors";
import { asText, isJsonObject, objectOf, own, type Json } from "@/lib/core/json";
import type { RunFacts } from "@/lib/core/node-context";
import { database } from "@/lib/platform/db/client";
import { writeEntry } from "@/lib/projects/store";

// The run's row is locked, so whoever ends it sees these rows. One order for all prevents a deadlock.
const CLAIM = `
  WITH run AS (SELECT id FROM executions WHERE id = $3 AND finished_at IS NULL FOR SHARE)
  INSERT INTO seen_items (entry_id, hash, execution_id, claim)
  SELECT $1, hash, run.id, $4 FROM run, unnest($2::text[]) hash ORDER BY hash ON CONFLICT DO NOTHING`;

const CLAIMED = "SELECT hash FROM seen_items WHERE entry_id = $1 AND hash = ANY($2) AND claim = $3";

const UNSEEN = `
  SELECT unnest($3::text[]) AS hash EXCEPT
  SELECT hash FROM seen_items JOIN store_entries e ON e.id = entry_id
  WHERE project_id = $1 AND key = $2 AND hash = ANY($3)`;

/** The first item of each identity, by the hash of that. */
export function byIdentity(items: Json[], by: string | undefined): Map<string, Json> {
  const distinct = new Map<string, Json>();
  for (const [index, item] of items.entries()) {
    const identity = by === undefined ? item : fieldOf(item, by);
    if (by !== undefined && (identity === null || identity === ""))
      throw new StepError("invalid_input", `Item ${index + 1} has no "${by}" to be known by.`);
    const text =
      typeof identity === "object" ? JSON.stringify(identity, inKeyOrder) : asText(identity);
    const hash = createHash("sha256").update(text).digest("base64url");
    if (!distinct.has(hash)) distinct.set(hash, item);
  }
  return distinct;
}

/** A column's name may hold a dot, so that is tried before a path. */
function fieldOf(item: Json, by: string): Json {
  const step = (holder: Json, key: string): Json => own(objectOf(holder), key) ?? null;
  return step(item, by) ?? by.split(".").reduce(step, item);
}

function inKeyOrder(_key: string, value: unknown): unknown {
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
}

async function hashesFrom(text: string, values: unknown[]): Promise<Set<string>> {
  const { rows } = await database().pool.query<{ hash: string }>(text, values);
  return new Set(rows.map(({ hash }) => hash));
}

export function findUnseen(run: RunFacts, key: string, hashes: string[]): Promise<Set<string>> {
  return hashesFrom(UNSEEN, [run.projectId, key, hashes]);
}

/** The same `claim` gets the same hashes again. */
export async function claimUnseen(
  run: RunFacts,
  key: string,
  hashes: string[],
  claim: string,
): Promise<Set<string>> {
  const { id } = await writeEntry(run.projectId, key);
  await database().pool.query(CLAIM, [id, hashes, run.id, claim]);
  return hashesFrom(CLAIMED, [id, hashes, claim]);
}
