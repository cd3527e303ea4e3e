import { afterAll, beforeAll, expect, it } from "vitest";
import { createTestDatabase } from "@/test/database";
import { LeanClient } from "./lean-client";
import { createPool } from "./watched-client";

let database, pool;

beforeAll(async () => {
  database = await createTestDatabase();
  pool = createPool({ connectionString: database.url, max: 1, Client: LeanClient }, "SELECT");
  pool.on("error", () => {});
  await pool.query("CREATE TABLE kept (n int PRIMARY KEY)");
});

afterAll(async () => {
  await pool.end();
  await database.drop();
});

const INSERT = "INSERT INTO kept VALUES ($1)";
const kept = async () => (await pool.query("SELECT n FROM kept")).rows.map(({ n }) => n);

it("keeps a transaction whole, though its BEGIN is not waited for", async () => {
  const client = await pool.connect();
  for (const [n, ending] of ["ROLLBACK", "COMMIT"].entries()) {
    await client.query("BEGIN ISOLATION LEVEL READ COMMITTED");
    await client.query(INSERT, [n]);
    await client.query(ending);
  }
  await client.query("BEGIN");
  await client.query(INSERT, [2]);
  await expect(client.query(INSERT, [2])).rejects.toMatchObject({ code: "23505" });
  await client.query("ROLLBACK");
  client.release();
  expect(await kept()).toEqual([1]);
});

it("sends the look-ups of one turn on one connection, but none that is in a transaction", async () => {
  const several = createPool({ connectionString: database.url, Client: LeanClient }, "SELECT");
  await pool.query(
    "CREATE VIEW sessions AS SELECT pg_backend_pid() AS pid, generate_series(1, 3) AS n",
  );
  const clients = await Promise.all([1, 2, 3].map(() => several.connect()));
  await clients[2].query("BEGIN");
  const text = 'SELECT pid, n FROM "public".sessions WHERE n=$1';
  const results = await Promise.all(clients.map((client, at) => client.query(text, [at + 1])));
  const [first, , third] = clients.map(({ processID }) => processID);
  for (const client of clients) client.release();
  await several.end();
  expect(results.flatMap(({ rows }) => rows)).toEqual([
    { pid: first, n: 1 },
    { pid: first, n: 2 },
    { pid: third, n: 3 },
  ]);
});

it("prepares a statement again after its first use has failed", async () => {
  const read = () => pool.query("SELECT $1::int AS n FROM later", [7]);
  await expect(read()).rejects.toMatchObject({ code: "42P01" });
  await pool.query("CREATE TABLE later AS SELECT");
  expect((await read()).rows).toEqual([{ n: 7 }]);
});
