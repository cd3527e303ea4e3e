// @module-tag long
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { database, prisma } from "@/lib/platform/db/client";
import { isPassingFault } from "@/lib/platform/db/outage";
import { DEFAULT_INTERVALS } from "@/lib/platform/settings/intervals";
import { createMigratedDatabase } from "@/test/database";
import { startRelay } from "@/test/database-relay";
import { http, line } from "@/test/documents";
import { FILLABLE_DISK, fillDisk, FREE_DISK } from "@/test/full-disk";
import { query } from "@/test/query";
import { useRuntime } from "@/test/runtime";
import { gate, startService } from "@/test/web-service";
import { PROCESS_LOCKS } from "./cluster/presence";

let direct, relay;

const intervals = { ...DEFAULT_INTERVALS, heartbeat: 100, sweep: 100, resume: 40, silence: 500 };
afterAll(() => relay.close());
const api = useRuntime({ intervals }, async () => {
  direct = await createMigratedDatabase();
  relay = await startRelay(direct.url);
  return { ...direct, url: relay.url };
});

const PATIENCE = { timeout: 30_000 };
const health = async () => (await api.send("/api/health", {})).status;
const lockHolders = () =>
  query(
    direct.url,
    `SELECT pid FROM pg_locks JOIN pg_database d ON d.oid = database
     WHERE classid = ${PROCESS_LOCKS} AND granted AND datname = current_database()`,
  );

/** Starts a run of two calls, and holds back the reply to the first. */
async function runHalfDone(first = {}) {
  const { opened, open } = gate();
  const service = await startService(() => opened);
  const calls = [http("one", `${service.url}/one`, first), http("two", `${service.url}/two`)];
  const run = await api.start(await (await api.project()).publish(line("Calls", calls)));
  await expect.poll(service.paths, PATIENCE).toEqual(["/one"]);
  return { run, service, open };
}

it("answers 503 when its connections go silent, connects again, and repeats no call", async () => {
  const { run, service, open } = await runHalfDone();
  const before = await lockHolders();
  relay.silence();
  open();
  expect(await health()).toBe(503);
  await expect.poll(health, PATIENCE).toBe(200);
  expect((await api.final(run)).status).toBe("succeeded");
  expect(service.paths()).toEqual(["/one", "/two"]);
  await expect.poll(lockHolders, PATIENCE).toHaveLength(1);
  expect(await lockHolders()).not.toEqual(before);
});

describe("a full disk", () => {
  beforeAll(async () => {
    for (const statement of FILLABLE_DISK) await query(direct.url, statement);
  });

  it.each([
    ["every table", "%", {}],
    ["the records alone", "steps", {}],
    ["a download alone", "file_chunks", { response: "file" }],
  ])("that refuses %s is waited through, and health says so", async (_, tables, config) => {
    const { run, service, open } = await runHalfDone(config);
    const before = await lockHolders();
    await query(direct.url, fillDisk(tables));
    open();
    await expect.poll(health, PATIENCE).toBe(503);
    expect((await api.execution(run)).status).toBe("running");

    await query(direct.url, FREE_DISK);
    expect((await api.final(run)).status).toBe("succeeded");
    expect(service.paths()).toEqual(["/one", "/two"]);
    expect(await lockHolders()).toEqual(before);
    await expect.poll(health, PATIENCE).toBe(200);
  });

  it("is known for an outage through pg and Prisma alike, and a request gets a 503", async () => {
    await query(direct.url, fillDisk("projects"));
    const text = "UPDATE projects SET name = name";
    const writes = [
      database().pool.query(text),
      prisma().$executeRawUnsafe(text),
      prisma().project.create({ data: { name: "New" } }),
    ];
    const known = await Promise.all(writes.map((write) => write.catch(isPassingFault)));
    const reply = await api.call("POST", "/projects", { name: "New" });
    await query(direct.url, FREE_DISK);
    expect(known).toEqual([true, true, true]);
    expect([reply.status, reply.body.error.code]).toEqual([503, "database_unavailable"]);
  });
});
