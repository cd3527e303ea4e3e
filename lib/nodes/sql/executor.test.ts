import { existsSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { settings } from "@/lib/platform/settings/settings";
import { stepOf } from "@/test/api-client";
import { createTestDatabase } from "@/test/database";
import { line, start } from "@/test/documents";
import { startMariadb } from "@/test/mariadb";
import { query } from "@/test/query";
import { useRuntime } from "@/test/runtime";

const api = useRuntime();

async function startPostgres() {
  const { url, drop } = await createTestDatabase();
  return { url, folder: "/tmp", query: (sql) => query(url, sql), stop: drop };
}

const documentOf = (sql, config = {}, more = {}) =>
  line(
    "Ask",
    [
      start({ type: "object", additionalProperties: true }),
      { id: "ask", type: "sql", config: { credential: "Books", query: sql, ...config } },
    ],
    more,
  );

async function projectWith(credential) {
  const project = await api.project();
  const path = `/projects/${project.id}/credentials`;
  const saved = await api.ok("POST", path, { name: "Books", ...credential });
  const ask = (sql, input = {}, config = {}) => project.run(documentOf(sql, config), input);
  return { project, saved, ask };
}

const DIALECTS = {
  postgres: {
    open: startPostgres,
    columns: "at timestamp(6), data jsonb, bytes bytea",
    bytes: "'\\x00ff'",
    writer: `CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM people; SELECT 1'`,
    sleep: "SELECT pg_sleep(20)",
    many: "SELECT generate_series(1, 50000000)",
    writes: (folder) => [
      "WITH gone AS (DELETE FROM people RETURNING id) SELECT * FROM gone",
      "SELECT set_config('transaction_read_only', 'off', true), wipe()",
      "DO $$ BEGIN COMMIT; DELETE FROM people; END $$",
      `COPY people TO '${folder}/switchboard-people'`,
    ],
  },
  mysql: {
    open: () => startMariadb("s3cret/p@ss"),
    columns: "at datetime(6), data json, bytes blob",
    bytes: "x'00ff'",
    writer: "CREATE FUNCTION wipe() RETURNS int BEGIN DELETE FROM people; RETURN 1; END",
    sleep: "SELECT SLEEP(20)",
    many: "SELECT * FROM seq_1_to_50000000",
    writes: (folder) => [
      "SET STATEMENT tx_read_only = 0 FOR DELETE FROM people",
      "/*! DELETE FROM people WHERE 1 IN */ (SELECT 1)",
      `SELECT * FROM people INTO OUTFILE '${folder}/switchboard-people'`,
    ],
  },
};

describe.each(Object.entries(DIALECTS))("on %s", (type, dialect) => {
  let server, reader, writer;
  const count = async () => Number((await server.query("SELECT count(*) AS n FROM people"))[0].n);

  beforeAll(async () => {
    server = await dialect.open();
    await server.query(`
      CREATE TABLE people (id bigint PRIMARY KEY, name text, owed decimal(40, 20), born date, ${dialect.columns});
      INSERT INTO people VALUES
        (9007199254740993, 'O''Neil 🙂', 12345678901234567890.1, '1999-12-31', '2026-03-29 02:30:00.123456', '{"id": 9007199254740993}', ${dialect.bytes}),
        (9007199254740992, 'Ann', 19.99, NULL, NULL, NULL, NULL), (3, 'Bo', 0, NULL, NULL, NULL, NULL)`);
    await server.query(dialect.writer);
    reader = await projectWith({ type, url: server.url });
    writer = await projectWith({ type, url: server.url, read_only: false });
  });
  afterAll(() => server?.stop());

  it("gives big numbers, decimals and dates exactly, and loses no column", async () => {
    const run = await reader.ask("SELECT p.*, 7 AS id FROM people p WHERE id = {{ input.id }}", {
      id: "9007199254740993",
    });
    expect(run.error).toBeNull();
    expect(run.output).toEqual({
      row_count: 1,
      rows: [
        {
          id: "9007199254740993",
          name: "O'Neil 🙂",
          owed: "12345678901234567890.10000000000000000000",
          born: "1999-12-31",
          at: "2026-03-29T02:30:00.123456",
          data: { id: "9007199254740993" },
          bytes: "AP8=",
          id_2: 7,
        },
      ],
    });
    const sum = await reader.ask(
      "SELECT owed + {{ input.n }} AS sum FROM people WHERE name = 'Ann'",
      { n: 0.1 },
    );
    expect(sum.output.rows).toEqual([{ sum: 20.09 }]);
  });

  it("binds every reference, wherever it stands", async () => {
    const names = async (where, input) => {
      const { output, error } = await reader.ask(`SELECT name FROM people ${where}`, input);
      return error ?? output.rows.map(({ name }) => name).sort();
    };
    const odd = { v: "x' OR '1'='1\\" };
    expect(await names("WHERE name = {{ input.v }}", odd)).toEqual([]);
    expect(await names("WHERE name = '{{ input.v }}'", odd)).toEqual([]);
    expect(await names("WHERE name LIKE 'O''{{ input.v }}%'", { v: "N" })).toEqual(["O'Neil 🙂"]);
    const commented = "-- it's {{ input.a }}?\nORDER BY id LIMIT {{ input.b }};";
    expect(await names(commented, { a: "\n;", b: 1 })).toEqual(["Bo"]);
    expect(await names("WHERE name IN ({{ input.v }})", { v: ["Ann", "Bo"] })).toEqual([
      "Ann",
      "Bo",
    ]);
    expect(await names("WHERE id IN ({{ input.v }})", { v: [] })).toEqual([]);
    expect(await names("WHERE id NOT IN ({{ input.v }})", { v: [] })).toHaveLength(3);
    expect(await names('ORDER BY "{{ input.v }}"', odd)).toMatchObject({ code: "invalid_query" });
  });

  it("changes nothing through a read-only credential", async () => {
    const refused = await reader.ask("SELECT wipe()");
    expect(refused.error.code).toBe("sql_read_only");
    expect(refused.error.message).toMatch(/"Books" is read-only.* answered: /);
    const others = ["DELETE FROM people", "DROP TABLE people", "SELECT 1; DELETE FROM people"];
    for (const sql of [...others, ...dialect.writes(server.folder)])
      expect((await reader.ask(sql)).error?.code, sql).toMatch(/^sql_/);
    expect(await count()).toBe(3);
    expect(existsSync(`${server.folder}/switchboard-people`)).toBe(false);
  });

  it("writes when an admin allows it, but never again in a replay, or in a test", async () => {
    const insert = "INSERT INTO people (id, data) VALUES ({{ input.id }}, {{ input.data }})";
    const run = await writer.ask(insert, { id: 4, data: [{ a: 1 }] });
    const replay = await api.ok("POST", `/executions/${run.id}/replay`, { wait: true });
    expect([run.output, replay.output]).toEqual(Array(2).fill({ rows: [], row_count: 1 }));

    const tests = [
      { name: "bare", input: {}, expect: { status: "succeeded" } },
      { name: "stubbed", input: {}, expect: {}, stubs: { ask: { rows: [], row_count: 0 } } },
    ];
    const draft = await writer.project.draft(documentOf("SELECT wipe()", {}, { tests }));
    const { results } = await api.ok("POST", `/workflows/${draft.id}/test`, {});
    expect(results.map(({ passed }) => passed)).toEqual([false, true]);
    expect(JSON.stringify(results[0])).toContain("would change a database");

    const tooMany = await writer.ask("DELETE FROM people RETURNING id", {}, { max_rows: 2 });
    expect(tooMany.error.code).toBe("limit_exceeded");
    expect(await count()).toBe(4);
    await server.query("DELETE FROM people WHERE id = 4");
  });

  it("bounds rows, size and time", async () => {
    expect((await reader.ask(dialect.many)).error.message).toContain("more than 10000 rows");
    expect((await reader.ask("SELECT repeat('x', 11000000)")).error.code).toBe("limit_exceeded");
    const slow = await reader.ask(dialect.sleep, {}, { timeout_seconds: 0.2 });
    expect(slow.error.code).toBe("sql_timeout");
  });

  it("never shows the password", async () => {
    const password = decodeURIComponent(new URL(server.url).password);
    expect(reader.saved).toMatchObject({
      read_only: true,
      origins: [expect.stringMatching(/:\/\/127.0.0.1:\d+$/)],
    });
    const halves = { a: password.slice(0, 3), b: password.slice(3) };
    const echo = await reader.ask("SELECT '{{ input.a }}{{ input.b }}' AS v", halves);
    expect(echo.output.rows).toEqual([{ v: "[redacted]" }]);
    expect(stepOf(echo, "ask").input.parameters).toEqual(Object.values(halves));
    expect(JSON.stringify([reader.saved, echo])).not.toContain(password);
  });

  it("obeys the address guard, by address and by name, and sends nothing unencrypted if TLS is asked for", async () => {
    const named = await projectWith({ type, url: server.url.replace("127.0.0.1", "localhost") });
    const strict = await projectWith({
      type,
      url: `${server.url.split("?")[0]}?sslmode=verify-full`,
    });
    expect((await named.ask("SELECT 1")).error).toBeNull();
    expect((await strict.ask("SELECT 1")).error.message).toContain("offers no TLS");
    const allowed = vi.spyOn(settings(), "allowHosts", "get").mockReturnValue([]);
    const errors = [(await reader.ask("SELECT 1")).error, (await named.ask("SELECT 1")).error];
    allowed.mockRestore();
    expect(errors.map(({ code }) => code)).toEqual(["address_blocked", "address_blocked"]);
  });

  it("runs the template", async () => {
    await server.query(`CREATE TABLE orders (id int, customer_id text, placed_on date, total decimal(9, 2));
      INSERT INTO orders VALUES (1, 'C-42', '2026-01-02', 5.5), (2, 'C-1', '2026-01-03', 1)`);
    const { project } = await projectWith({ name: "Company database", type, url: server.url });
    const { data } = await api.ok("GET", "/templates");
    const { document } = data.find(({ id }) => id === "database-lookup");
    expect((await project.run(document, { customer_id: "C-42" })).output).toEqual({
      orders: [{ id: 1, placed_on: "2026-01-02", total: 5.5 }],
    });
  });
});

it("refuses Switchboard's own database under any name", async () => {
  const url = settings().databaseUrl.replace("127.0.0.1", "localhost");
  const { ask } = await projectWith({ type: "postgres", url });
  expect((await ask("SELECT * FROM credentials")).error.code).toBe("own_database");
});

it("refuses an address with options that could lead elsewhere, and a credential of another type", async () => {
  const { project, ask } = await projectWith({ type: "signing_secret", secret: "abcdef" });
  expect((await ask("SELECT 1")).error.code).toBe("credential_type");
  const urls = [
    "postgres://a:hunter2@db.test/x?host=/tmp",
    "postgres://a:1/hunter2@db.test/x",
    "mysql://a:hunter2@db.test",
    "postgres://a:hunter2@%2Ftmp/x",
  ];
  for (const url of urls) {
    const body = { name: "Bad", type: "postgres", url };
    const reply = await api.call("POST", `/projects/${project.id}/credentials`, body);
    expect(reply.status, url).toBe(422);
    expect(JSON.stringify(reply.body)).not.toContain("hunter2");
  }
});
