// What an archive says about itself. Every later release must read this, so add keys and change none.
import { z } from "zod";
import { StartError } from "@/lib/core/errors";
import { tryJson } from "@/lib/core/json-text";

export const FORMAT = "switchboard-backup";
export const FORMAT_VERSION = 1;
export const MANIFEST_ENTRY = "manifest.json";
export const SECRET_ENTRY = "secret";

/** `main` is wherever the connection puts new tables, which is usually `public`. */
const relationSchema = z.object({ schema: z.enum(["main", "dbos"]), name: z.string() });

const tableSchema = relationSchema.extend({
  columns: z.array(z.string()),
  rows: z.int(),
  sha256: z.string(),
});

const sequenceSchema = relationSchema.extend({ last_value: z.string(), is_called: z.boolean() });

const headSchema = z.object({ format: z.literal(FORMAT), format_version: z.int().positive() });

const manifestSchema = headSchema.extend({
  created_at: z.string(),
  switchboard_version: z.string(),
  postgres_version: z.string(),
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })).min(1),
  dbos_version: z.int().nonnegative(),
  secret_fingerprint: z.string().nullable(),
  has_secret: z.boolean(),
  tables: z.array(tableSchema),
  sequences: z.array(sequenceSchema),
});

export type Relation = z.infer<typeof relationSchema>;
export type Manifest = z.infer<typeof manifestSchema>;

export function entryOf({ schema, name }: Relation): string {
  return `${schema}/${encodeURIComponent(name)}.tsv`;
}

export function isSameRelation(left: Relation, right: Relation): boolean {
  return left.schema === right.schema && left.name === right.name;
}

export function parseManifest(file: string, text: string): Manifest {
  const value = tryJson(text) ?? null;
  const head = headSchema.safeParse(value);
  if (!head.success) throw foreign(file, `its ${MANIFEST_ENTRY} describes something else`);
  const version = head.data.format_version;
  if (version > FORMAT_VERSION) throw newer(file, `it has format ${version}`);
  const manifest = manifestSchema.safeParse(value);
  if (manifest.success) return manifest.data;
  const key = manifest.error.issues[0]?.path.join(".");
  throw damaged(file, `${MANIFEST_ENTRY} has no valid ${key}`);
}

export function foreign(file: string, cause: string): StartError {
  return new StartError(`${file} is not a Switchboard backup: ${cause}.`);
}

export function damaged(file: string, cause: string): StartError {
  return new StartError(`${file} is damaged: ${cause}.`);
}

export function newer(file: string, cause: string): StartError {
  return new StartError(`${file} is from a newer Switchboard: ${cause}. Upgrade to restore it.`);
}
