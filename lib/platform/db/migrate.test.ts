import pg from "pg";
import { afterEach, beforeEach, expect, test } from "vitest";
import { createTestDatabase, type TestDatabase } from "@/test/database";
import { query } from "@/test/query";
import { migrate, type Migration } from "./migrate";

const first = { name: "0001_first", sql: "CREATE TABLE notes (id int); SELECT pg_sleep(0.05)" };
const second = { name: "0002_second", sql: "INSERT INTO notes VALUES (1)" };

let database: TestDatabase;
beforeEach(async () => {
  database = await createTestDatabase();
});
afterEach(() => database.drop());

async function run(...migrations: Migration[]) {
  const client = new pg.Client(database.url);
  await client.connect();
  await migrate(client, migrations).finally(() => client.end());
}

const notes = () => query(database.url, "SELECT id FROM notes");

test("each migration is applied once, in order", async () => {
  await run(first);
  await run(first, second);
  await run(first, second);
  expect(await notes()).toEqual([{ id: 1 }]);
});

test("processes that start together apply each migration once", async () => {
  await Promise.all([run(first, second), run(first, second), run(first, second)]);
  expect(await notes()).toEqual([{ id: 1 }]);
});

test("a migration that fails leaves nothing behind, and can be tried again", async () => {
  const broken = { name: second.name, sql: `${second.sql}; SELECT 1 / 0` };
  await expect(run(first, broken)).rejects.toThrow(/0002_second failed.*division by zero/);
  expect(await notes()).toEqual([]);
  await run(first, second);
  expect(await notes()).toEqual([{ id: 1 }]);
});

test("a database newer than the program is refused", async () => {
  await run(first, second);
  await expect(run(first)).rejects.toThrow(/newer than this program.*0002_second/);
});

test("a migration that was edited after it ran is refused", async () => {
  await run(first);
  await expect(run({ ...first, sql: "SELECT 1" })).rejects.toThrow("0001_first has changed");
});
