import { describe, expect, test } from "vitest";
import { createTestDatabase, useTestDatabase } from "@/test/database";
import { query } from "@/test/query";
import { database, prisma } from "./client";
import { connectDatabase } from "./connect";

describe("a connected database", () => {
  useTestDatabase();

  async function roundTrip(document) {
    const { id: projectId } = await prisma().project.create({ data: { name: "JSON" } });
    const id = crypto.randomUUID();
    await prisma().snapshot.create({ data: { id, projectId, document } });
    return (await prisma().snapshot.findUniqueOrThrow({ where: { id } })).document;
  }

  test.each([
    ["the order of keys", { zebra: 1, apple: { y: 1, b: 2 }, m: [{ b: 1, a: 2 }] }],
    ["NUL", { "key\0": "a\0b" }],
    ["lone surrogates", { "\udc00": "a\ud800b" }],
    ["large and small numbers", [1e21, 5e-324, 0.1, 9007199254740991]],
    ["text that looks like JSON", '{"a":1}'],
  ])("JSON columns keep %s", async (_name, value) => {
    expect(JSON.stringify(await roundTrip(value))).toBe(JSON.stringify(value));
  });

  test("the pool outlives the loss of its connections, idle or lent out", async () => {
    const lent = await database().pool.connect();
    await prisma().project.count();
    await query(
      database().url,
      `SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
       WHERE datname = current_database() AND pid <> pg_backend_pid()`,
    );
    await expect(lent.query("SELECT 1")).rejects.toThrow();
    lent.release();
    expect(await prisma().instanceFact.count()).toBe(0);
  });
});

test("times are stored rightly in a database whose zone is not UTC", async () => {
  const { url, drop } = await createTestDatabase();
  await query(url, `ALTER DATABASE ${new URL(url).pathname.slice(1)} SET timezone = 'Asia/Tokyo'`);
  const connection = await connectDatabase(url);
  const createdAt = new Date("2030-01-02T03:04:05.678Z");
  await prisma().project.create({ data: { name: "Tokyo", createdAt } });
  expect(await query(url, "SELECT created_at FROM projects")).toEqual([{ created_at: createdAt }]);
  await connection.close();
  await drop();
});

test("a database in an encoding that loses characters is refused", async () => {
  const { url, drop } = await createTestDatabase("TEMPLATE template0 ENCODING LATIN1 LOCALE 'C'");
  await expect(connectDatabase(url)).rejects.toThrow("is in LATIN1. It must be in UTF8.");
  await drop();
});

test("a wrong password is reported without being repeated", async () => {
  const { url, drop } = await createTestDatabase();
  const wrong = Object.assign(new URL(url), { password: "hunter2" }).href;
  const { message } = await connectDatabase(wrong).catch((error) => error);
  expect(message).toMatch(/^Cannot use the database at 127.0.0.1:\d+ .*authentication failed/);
  expect(message).not.toContain("hunter2");
  await drop();
});
