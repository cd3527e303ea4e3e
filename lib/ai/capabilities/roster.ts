// A project's workflows at one moment. It is stored once, and each step keeps only its verdicts on it.
import { createHash } from "node:crypto";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { MINUTE_MS } from "@/lib/core/deadline";
import { isJsonObject, listOf, objectOf, type Json } from "@/lib/core/json";
import { MEGABYTE } from "@/lib/core/limits";
import type { PinnedLinks } from "@/lib/core/run";
import { database } from "@/lib/platform/db/client";
import type { SkipReason } from "./discovery";
import type { Selection, VisiblePin } from "./selection";

export interface RosterEntry {
  workflow_id: string;
  workflow_name: string;
  slug: string;
  /** Null if no agent could call it. */
  callable: { pin: VisiblePin; links: PinnedLinks; needs_approval: boolean } | null;
}

export interface Roster {
  id: string;
  projectId: string;
  /** By slug, which therefore breaks ties. */
  entries: RosterEntry[];
}

/** For an entry: why it is skipped, or else its rank, which is 0 if all are offered. */
export type Standing = SkipReason | number;

const packedSchema = z.object({ roster_id: z.string(), standings: z.string() });
export type PackedStandings = z.infer<typeof packedSchema>;

const rosters = new LRUCache<string, Roster>({ max: 50 });
/** A roster is stored again after this long, which keeps it from being pruned while it is in use. */
const stored = new LRUCache<string, true, Roster>({
  max: 1000,
  ttl: 60 * MINUTE_MS,
  fetchMethod: async (_id, _stale, { context: { id, projectId, entries } }) => {
    await database().pool.query(
      `INSERT INTO rosters (id, project_id, content) VALUES ($1, $2, $3)
       ON CONFLICT (id) DO UPDATE SET used_at = now()`,
      [id, projectId, JSON.stringify(entries)],
    );
    return true as const;
  },
});

export function newRoster(projectId: string, unsorted: RosterEntry[]): Roster {
  const entries = unsorted.toSorted((one, other) => (one.slug < other.slug ? -1 : 1));
  const hash = createHash("sha256").update(projectId).update(JSON.stringify(entries));
  return { id: hash.digest("base64url"), projectId, entries };
}

export async function packStandings(
  roster: Roster,
  standings: Standing[],
): Promise<PackedStandings> {
  await stored.fetch(roster.id, { context: roster });
  rosters.set(roster.id, roster);
  const packed = deflateRawSync(JSON.stringify(standings), { level: 1 });
  return { roster_id: roster.id, standings: packed.toString("base64") };
}

/** Null if the roster has been pruned. */
export async function unpackStandings(
  packed: PackedStandings,
): Promise<{ roster: Roster; standings: Standing[] } | null> {
  const roster = rosters.get(packed.roster_id) ?? (await readRoster(packed.roster_id));
  if (!roster) return null;
  const bytes = Buffer.from(packed.standings, "base64");
  const text = inflateRawSync(bytes, { maxOutputLength: 10 * MEGABYTE });
  return { roster, standings: JSON.parse(String(text)) };
}

async function readRoster(id: string): Promise<Roster | undefined> {
  const { rows } = await database().pool.query<Roster>(
    `SELECT id, project_id AS "projectId", content AS entries FROM rosters WHERE id = $1`,
    [id],
  );
  if (rows[0]) rosters.set(id, rows[0]);
  return rows[0];
}

/** A step's stored input as it is shown, with every skipped workflow listed. The ranked come last, best first. */
export async function withSkippedListed(type: string, input: Json): Promise<Json> {
  if (type !== "orchestrator" || !isJsonObject(input)) return input;
  const packed = packedSchema.safeParse(input.capabilities_skipped).data;
  if (!packed) return input;
  const { roster, standings = [] } = (await unpackStandings(packed)) ?? {};
  const visible = new Set(listOf(input.capabilities_visible).map((it) => objectOf(it).workflow_id));
  const skipped = (roster?.entries ?? []).flatMap(
    ({ workflow_id, workflow_name }, position): Selection["skipped"] => {
      const standing = standings[position] ?? 0;
      if (visible.has(workflow_id)) return [];
      return typeof standing === "string"
        ? [{ workflow_id, workflow_name, reason: standing }]
        : [{ workflow_id, workflow_name, reason: "over capability cap", rank: standing }];
    },
  );
  skipped.sort((one, other) => (one.rank ?? 0) - (other.rank ?? 0));
  return { ...input, capabilities_skipped: skipped };
}
