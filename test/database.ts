import { randomBytes, randomInt } from "node:crypto";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, beforeAll, inject } from "vitest";
import { definitions } from "@/lib/nodes/definitions";
import { connectDatabase } from "@/lib/platform/db/connect";
import { setSilenceLimit } from "@/lib/platform/db/watched-client";
import { createLog } from "@/lib/platform/settings/create-log";
import { setLog } from "@/lib/platform/settings/log";
import { readSettings } from "@/lib/platform/settings/read-settings";
import { setSettings, type Settings } from "@/lib/platform/settings/settings";
import { setNodeTypes } from "@/lib/projects/node-types";
import { QUICK_INTERVALS } from "./intervals";
import { TEST_ADMIN_KEY, TEST_SECRET } from "./keys";
import { query } from "./query";

export interface TestDatabase {
  url: string;
  drop(): Promise<void>;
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

function copyOf(template: string): Promise<TestDatabase> {
  return createTestDatabase(`TEMPLATE ${template} STRATEGY FILE_COPY`);
}

/** A database with our tables, DBOS's and the example project. A copy costs far less than making them. */
export async function createMigratedDatabase(): Promise<TestDatabase> {
  const database = await copyOf("with_example");
  // The example has the same id in every copy, and a worker caches its catalog by id and revision.
  await query(database.url, `UPDATE projects SET revision = revision + ${randomInt(1e9)}`);
  return database;
}

/** The defaults with quick sweeps, whatever variables the machine has. */
export function testSettings(overrides: Partial<Settings> = {}): Settings {
  return {
    ...readSettings({ SWITCHBOARD_INTERVALS: QUICK_INTERVALS }),
    dataDir: path.join(tmpdir(), "switchboard-unused"),
    secret: TEST_SECRET,
    adminKey: TEST_ADMIN_KEY,
    allowHosts: ["127.0.0.1"],
    logLevel: "silent",
    // No address, so a test that forgets its stand-in sends nothing.
    slackUrl: "none:",
    ...overrides,
  };
}

/** Gives the calling test file `settings()`, `log()` and a database, by default of empty tables, behind `prisma()`. */
export function useTestDatabase(
  overrides: Partial<Settings> = {},
  create = () => copyOf("migrated"),
): void {
  let database: TestDatabase | undefined;
  let connection: { close(): Promise<void> } | undefined;

  beforeAll(async () => {
    database = await create();
    const settings = testSettings({ databaseUrl: database.url, ...overrides });
    setSettings(settings);
    setNodeTypes(definitions);
    setSilenceLimit(settings.intervals.silence);
    setLog(createLog(settings.logLevel));
    connection = await connectDatabase(database.url);
  });

  afterAll(async () => {
    await connection?.close();
    await database?.drop();
  });
}
