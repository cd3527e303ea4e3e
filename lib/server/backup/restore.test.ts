import { createHash, randomBytes } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { DBOS } from "@dbos-inc/dbos-sdk";
import fc from "fast-check";
import { strFromU8, strToU8, unzipSync, zipSync, type Unzipped } from "fflate";
import { afterAll, beforeAll, describe, expect, inject, it, vi } from "vitest";
import { StartError } from "@/lib/core/errors";
import { database } from "@/lib/platform/db/client";
import { withConnection } from "@/lib/platform/db/connect";
import { migrate, readMigrations } from "@/lib/platform/db/migrate";
import { secretMatchesDatabase } from "@/lib/platform/db/secret-fingerprint";
import { settings } from "@/lib/platform/settings/settings";
import { createTestDatabase, type TestDatabase } from "@/test/database";
import { cleanUp, temporaryFolder } from "@/test/process";
import { query } from "@/test/query";
import { useRuntime } from "@/test/runtime";
import { fillInstance } from "@/test/stored-instance";
import { backUp } from "./backup";
import { buildCheckpointSchema } from "./checkpoint-schema";
import type { Manifest } from "./manifest";
import { openArchive } from "./read-archive";
import { restore } from "./restore";

const api = useRuntime();
const folder = temporaryFolder();
const file = path.join(folder, "backup.zip");
const databases: TestDatabase[] = [];
const at = (databaseUrl: string, more = {}) => ({ ...settings(), databaseUrl, ...more });
let original: Record<string, string[]>;
let target: string;

/** Its owner is no superuser, and does not own the schema `public`. */
async function plainDatabase(): Promise<string> {
  const role = `plain_${randomBytes(6).toString("hex")}`;
  await query(inject("postgresUrl"), `CREATE ROLE ${role} LOGIN PASSWORD 'plain'`);
  const created = await createTestDatabase(`OWNER ${role}`);
  databases.push(created);
  await query(
    created.url,
    `ALTER SCHEMA public OWNER TO CURRENT_USER; GRANT ALL ON SCHEMA public TO ${role};
     ALTER ROLE ${role} SET DateStyle = 'SQL, DMY'; ALTER ROLE ${role} SET TimeZone = 'Asia/Tokyo'`,
  );
  return Object.assign(new URL(created.url), { username: role, password: "plain" }).href;
}

/** Every row of every table, and the schema's own description. Only heartbeats change by themselves. */
function contents(url: string): Promise<Record<string, string[]>> {
  return withConnection(url, async (client) => {
    await client.query("SET DateStyle = 'ISO'; SET TimeZone = 'UTC'");
    const ours = "IN ('public', 'dbos')";
    const sources: Record<string, string> = {
      sequences: `SELECT sequencename, last_value FROM pg_sequences`,
      indexes: `SELECT indexdef FROM pg_indexes WHERE schemaname ${ours}`,
      triggers: `SELECT tgname, tgenabled FROM pg_trigger WHERE NOT tgisinternal`,
      constraints: `SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace::regnamespace::text ${ours}`,
    };
    const tables = `SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables WHERE schemaname ${ours}`;
    for (const { name } of (await client.query(tables)).rows) {
      sources[name] = `SELECT ${name === "public.executors" ? "id" : "*"} FROM ${name}`;
    }
    const found: Record<string, string[]> = {};
    for (const [name, source] of Object.entries(sources)) {
      const { rows } = await client.query(`SELECT it::text FROM (${source}) it ORDER BY 1`);
      found[name] = rows.map((row) => row.it);
    }
    return found;
  });
}

function written(bytes: Uint8Array | string): string {
  const copy = path.join(folder, "other.zip");
  writeFileSync(copy, bytes);
  return copy;
}

function altered(change: (manifest: Manifest, entries: Unzipped) => unknown): string {
  const entries = unzipSync(readFileSync(file));
  const manifest = JSON.parse(strFromU8(entries["manifest.json"]!));
  change(manifest, entries);
  return written(zipSync({ ...entries, "manifest.json": strToU8(JSON.stringify(manifest)) }));
}

/** An archive whose checksum is right for these rows. */
function withRows(table: string, rows: string): string {
  return altered((manifest, entries) => {
    entries[`main/${table}.tsv`] = strToU8(rows);
    const stored = manifest.tables.find(({ name }) => name === table)!;
    stored.sha256 = createHash("sha256").update(rows).digest("hex");
  });
}

beforeAll(async () => {
  await secretMatchesDatabase(settings().secret);
  await fillInstance(api);
  // A notice that went out later would change its task's row.
  const due = "SELECT FROM tasks WHERE notice = 'assigned'";
  await vi.waitUntil(async () => (await query(database().url, due)).length === 0, 20_000);
  await backUp(settings(), { file });
  original = await contents(database().url);
  target = await plainDatabase();
  await restore(at(target), { file, resume: true });
});

afterAll(async () => {
  await Promise.all([cleanUp(), ...databases.map(({ drop }) => drop())]);
});

describe("a backup", () => {
  it("gives back every row, sequence and constraint", async () => {
    const filled = ["waits", "credentials", "file_chunks", "memories", "turns", "sessions"];
    for (const name of [...filled.map((it) => `public.${it}`), "dbos.operation_outputs"]) {
      expect(original[name], name).not.toEqual([]);
    }
    expect(await contents(target)).toEqual(original);
  });

  it("is private, and leaves out a secret that the environment gave", () => {
    expect(statSync(file).mode & 0o777).toBe(0o600);
    const text = Object.values(unzipSync(readFileSync(file))).map((bytes) => strFromU8(bytes));
    expect(text.join()).not.toContain(settings().secret);
  });

  it("overwrites nothing unasked, and leaves nothing when it fails", async () => {
    const before = { names: readdirSync(folder), bytes: readFileSync(file) };
    await expect(backUp(settings(), { file })).rejects.toThrow("exists. Add --replace");
    await expect(
      backUp(at(target, { secret: "another" }), { file, replace: true }),
    ).rejects.toThrow("SWITCHBOARD_SECRET is not the secret");
    await expect(backUp(settings(), { file: folder })).rejects.toThrow("is not a file");
    await expect(backUp(settings(), { file: path.join(folder, "no", "b.zip") })).rejects.toThrow(
      /^Cannot write .*b\.zip: ENOENT: no such file or directory\.$/,
    );
    expect({ names: readdirSync(folder), bytes: readFileSync(file) }).toEqual(before);
  });
});

describe("a restore", () => {
  it.each<[string, () => string]>([
    ["no such file", () => path.join(folder, "missing.zip")],
    ["it is empty", () => written("")],
    ["it is not a zip file", () => written("-- PostgreSQL database dump")],
    ["it has no manifest.json", () => written(zipSync({ "flow.yaml": strToU8("name: A") }))],
    ["describes something else", () => altered((it) => Object.assign(it, { format: "other" }))],
    ["it was cut short", () => written(readFileSync(file).subarray(0, -100))],
    ["it lacks main/users.tsv", () => altered((_, entries) => delete entries["main/users.tsv"])],
    [
      "main/users.tsv does not match",
      () => altered((_, entries) => entries["main/users.tsv"]![0]!++),
    ],
    ["newer Switchboard: it has format 2", () => altered((it) => (it.format_version = 2))],
    ["newer Switchboard: its checkpoints", () => altered((it) => it.dbos_version++)],
    [
      "it has the migration 9",
      () => altered((it) => it.migrations.push({ name: "9", checksum: "" })),
    ],
    ["0001_initial has changed", () => altered((it) => (it.migrations[0]!.checksum = "0"))],
    ["Cannot load main/turns.tsv", () => withRows("turns", "too\tfew\n".repeat(50_000))],
  ])("refuses an archive and says: %s", async (cause, make) => {
    await expect(restore(at(target), { file: make(), replace: true })).rejects.toThrow(cause);
  });

  it("finds any changed byte that matters", { tags: ["long"] }, async () => {
    const bytes = readFileSync(file);
    const { manifest } = await openArchive(file).then((it) => (it.close(), it));
    const property = fc.asyncProperty(fc.nat(bytes.length - 1), async (place) => {
      const spoilt = bytes.with(place, bytes[place]! ^ 0x10);
      const outcome = await openArchive(written(spoilt)).then(
        (it) => (it.close(), it.manifest),
        (error) => error,
      );
      if (!(outcome instanceof StartError)) expect(outcome).toEqual(manifest);
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });

  it("refuses the wrong secret, a database in use and one with data", async () => {
    const replacing = { file, replace: true };
    await expect(restore(at(target, { secret: "another" }), replacing)).rejects.toThrow(
      "SWITCHBOARD_SECRET is not the secret",
    );
    await expect(restore(at(target, { secret: null }), replacing)).rejects.toThrow(
      "needs SWITCHBOARD_SECRET",
    );
    await expect(restore(settings(), replacing)).rejects.toThrow("in use");
    await expect(restore(at(target), { file })).rejects.toThrow("Add --replace");
  });

  it("changes nothing when it fails at its last step", { tags: ["long"] }, async () => {
    const migrations = [...(await readMigrations()), { name: "9999_bad", sql: "SELECT 1 / 0" }];
    const options = { file: withRows("turns", ""), replace: true, migrations };
    await expect(restore(at(target), options)).rejects.toThrow("9999_bad failed: division by zero");
    expect(await contents(target)).toEqual(original);
  });

  it("loads an older archive and then migrates it, and can go back again", async () => {
    const sql = `ALTER TABLE memories RENAME content TO body; UPDATE memories SET body = upper(body);
                 CREATE TABLE moods AS SELECT body FROM memories WHERE kind = 'preference'`;
    const migrations = [...(await readMigrations()), { name: "9999_later", sql }];
    const { migrated } = await restore(at(target), { file, replace: true, migrations });
    expect(migrated).toEqual(["9999_later"]);
    // The next start finds nothing left to apply.
    await withConnection(target, (client) => migrate(client, migrations));
    expect(await query(target, "SELECT body FROM moods")).toEqual([{ body: "LIKES TEA." }]);

    await restore(at(target), { file, replace: true, resume: true });
    expect(await contents(target)).toEqual(original);
  });

  it(
    "keeps DBOS's schema at the archive's version, and somebody else's table out",
    { tags: ["long"] },
    async () => {
      const old = await plainDatabase();
      await withConnection(old, async (client) => {
        await migrate(client, await readMigrations());
        await buildCheckpointSchema(client, 100);
        await client.query(`INSERT INTO dbos.dbos_migrations VALUES (100);
        INSERT INTO dbos.workflow_status (workflow_uuid) VALUES ('kept'); CREATE TABLE "My notes" (line text)`);
      });
      const options = { file: path.join(folder, "old.zip"), replace: true, resume: true };
      await backUp(at(old), options);
      await expect(restore(at(old), options)).rejects.toThrow(
        `not Switchboard's: public."My notes"`,
      );

      expect((await restore(at(target), options)).skipped).toEqual(["main/My%20notes.tsv"]);
      await query(old, `DROP TABLE "My notes"`);
      expect(await contents(target)).toEqual(await contents(old));
      await DBOS.migrate(target);
      const upgraded = await contents(target);
      expect(upgraded.indexes).toEqual(original.indexes);
      expect(upgraded["dbos.workflow_status"]).toEqual([expect.stringContaining("kept")]);
    },
  );
});
