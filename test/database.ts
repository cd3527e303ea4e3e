import { randomBytes } from "node:crypto";
import { tmpdir } from "node:os";
import path from "node:path";
import pg from "pg";
import { afterAll, beforeAll, inject } from "vitest";
import { connectDatabase } from "@/lib/db/connect";
import { createLog } from "@/lib/settings/create-log";
import { setLog } from "@/lib/settings/log";
import { readSettings } from "@/lib/settings/read-settings";
import { setSettings, type Settings } from "@/lib/settings/settings";
import { TEST_ADMIN_KEY, TEST_SECRET } from "./keys";

export { TEST_ADMIN_KEY, TEST_SECRET };

export interface TestDatabase {
  url: string;
  drop(): Promise<void>;
}

/** Runs statements on a connection of their own, and gives the rows of the last. */
export async function query(url: string, sql: string): Promise<Record<string, unknown>[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return [await client.query(sql)].flat().at(-1)!.rows;
  } finally {
    await client.end();
  }
}

/** An empty database: no migration has run in it. `options` continue CREATE DATABASE. */
export async function createTestDatabase(options = ""): Promise<TestDatabase> {
  const server = inject("postgresUrl");
  const name = `test_${randomBytes(8).toString("hex")}`;
  await query(server, `CREATE DATABASE ${name} ${options}`);
  const url = new URL(server);
  url.pathname = name;
  return {
    url: url.href,
    drop: async () => {
      await query(server, `DROP DATABASE IF EXISTS ${name} WITH (FORCE)`);
    },
  };
}

/** The defaults, whatever variables the machine has. */
export function testSettings(overrides: Partial<Settings> = {}): Settings {
  return {
    ...readSettings({}),
    dataDir: path.join(tmpdir(), "switchboard-unused"),
    secret: TEST_SECRET,
    adminKey: TEST_ADMIN_KEY,
    allowHosts: ["127.0.0.1"],
    logLevel: "silent",
    ...overrides,
  };
}

/** Gives the calling test file `settings()`, `log()` and a migrated database behind `prisma()`. */
export function useTestDatabase(overrides: Partial<Settings> = {}): void {
  let database: TestDatabase | undefined;
  let connection: { close(): Promise<void> } | undefined;

  beforeAll(async () => {
    database = await createTestDatabase();
    const settings = testSettings({ databaseUrl: database.url, ...overrides });
    setSettings(settings);
    setLog(createLog(settings.logLevel));
    connection = await connectDatabase(database.url);
  });

  afterAll(async () => {
    await connection?.close();
    await database?.drop();
  });
}
