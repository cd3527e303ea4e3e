import { once } from "node:events";
import { connect, createServer } from "node:net";
import pg from "pg";
import { afterAll, beforeAll, expect, it } from "vitest";
import { createTestDatabase } from "@/test/database";
import { query } from "@/test/query";
import { connectDatabase, withConnection } from "./connect";
import { checkSessions, pooledConnections } from "./suitability";
import { inTlsMode } from "./tls-mode";

let url, drop;

beforeAll(async () => ({ url, drop } = await createTestDatabase()));
afterAll(() => drop());

it("refuses a role with too few connections in one line, and fits its pools to a larger limit", async () => {
  const username = new URL(url).pathname.slice(1);
  const limited = Object.assign(new URL(url), { username, password: "pw" }).href;
  await query(url, `CREATE ROLE ${username} LOGIN PASSWORD 'pw' CONNECTION LIMIT 10`);
  await expect(connectDatabase(limited)).rejects.toThrow(
    "allows 10 connections, and Switchboard needs at least 15. Raise the CONNECTION LIMIT of its role.",
  );
  await query(url, `ALTER ROLE ${username} CONNECTION LIMIT 20`);
  expect(await withConnection(limited, pooledConnections)).toBe(18);
});

it("refuses clients that share sessions, as those of a pooler in transaction mode do", async () => {
  await withConnection(url, (one) =>
    withConnection(url, async (other) => {
      let turn = 0;
      const inTurns = { query: (text) => [one, other][turn++ % 2].query(text) };
      await expect(checkSessions(one, one)).rejects.toThrow("a pooler in transaction mode");
      await expect(checkSessions(inTurns, inTurns)).rejects.toThrow("a pooler in transaction mode");
      await checkSessions(one, other);
    }),
  );
});

it.each([
  ["", { rejectUnauthorized: false }],
  ["?sslmode=require", { rejectUnauthorized: false }],
  ["?sslmode=no-verify", { rejectUnauthorized: false }],
  ["?sslmode=verify-full", {}],
  ["?sslrootcert=system", {}],
  ["?ssl=true", {}],
  ["?sslmode=allow", false],
  ["?sslmode=disable", false],
])("reads the TLS options %j as libpq does", async (options, ssl) => {
  const first = async (settled) => new pg.Client(settled).ssl;
  expect(await inTlsMode(`postgres://me@localhost/db${options}`, first)).toEqual(ssl);
});

it("goes without TLS where the server has none, unless TLS is required", async () => {
  const server = createServer((near) => {
    near.once("data", (first) => {
      // Only a request for TLS is this short.
      if (first.length === 8) return void near.end("N");
      const far = connect(Number(new URL(url).port), "127.0.0.1");
      far.write(first);
      near.pipe(far).pipe(near);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  const settle = (search) =>
    withConnection(Object.assign(new URL(url), { port, search }).href, async (_, it) => it);
  expect(await settle("")).toContain("sslmode=disable");
  expect(await settle("sslmode=prefer")).toContain("sslmode=disable");
  await expect(settle("sslmode=require")).rejects.toThrow("does not support SSL");
  server.close();
});
