// A round trip and a commit cost more than the small statements that every run repeats. So those of
// one turn of the event loop travel together, and its writes share a commit.
import type { Client, Pool, PoolClient, QueryConfig } from "pg";
import { database } from "./client";
import { IDLE_LIMIT } from "./outage";

/** One run's locked row must not hold up the others, nor their order of locking lead to a deadlock. */
const BEGIN = `BEGIN; ${IDLE_LIMIT}; SET LOCAL lock_timeout = '50ms'`;
const MOST_AT_ONCE = 64;
const LONGEST_VALUE = 64 * 1024;

export interface Read {
  name: string;
  text: string;
  values: (string | number | boolean | number[] | null)[];
}

interface Asked {
  statement: QueryConfig;
  rows: Promise<object[]>;
  settle: (rows: object[] | Promise<object[]>) => void;
}

interface Group {
  reads: Map<string, Asked>;
  writes: Asked[];
}

let gathering: Group | undefined;

/**
 * One statement for all who ask the same. It is sent after the last of them has asked, so it is as
 * fresh as their own would be. They share its rows, and must not change them.
 */
export function sharedRead<Row extends object>(read: Read): Promise<Readonly<Row>[]> {
  const { reads } = group();
  const key = JSON.stringify([read.name, read.values]);
  const asked = reads.get(key) ?? ask(read);
  reads.set(key, asked);
  return asked.rows as Promise<Row[]>;
}

/** If any write of the commit fails, each is sent again alone. So it must be safe to run twice. */
export function sharedWrite<Row extends object>(statement: QueryConfig): Promise<Row[]> {
  if (statement.values?.some((it) => typeof it === "string" && it.length > LONGEST_VALUE))
    return rowsOf(database().pool, statement);
  const asked = ask(statement);
  group().writes.push(asked);
  return asked.rows as Promise<Row[]>;
}

function ask(statement: QueryConfig): Asked {
  let settle: Asked["settle"] = () => {};
  const rows = new Promise<object[]>((resolve) => (settle = resolve));
  return { statement, rows, settle };
}

function group(): Group {
  if (gathering && gathering.reads.size + gathering.writes.length < MOST_AT_ONCE) return gathering;
  const { pool } = database();
  const begun: Group = (gathering = { reads: new Map(), writes: [] });
  setImmediate(() => {
    if (gathering === begun) gathering = undefined;
    const reads = [...begun.reads.values()];
    send(pool, reads, begun.writes).catch((error: unknown) => {
      for (const { settle } of [...reads, ...begun.writes]) settle(Promise.reject(error));
    });
  });
  return begun;
}

async function send(pool: Pool, reads: Asked[], writes: Asked[]): Promise<void> {
  const client = await pool.connect();
  const { stream } = (client as unknown as Client).connection;
  stream.cork();
  // First, so that no lock is held while a long reply is on its way.
  for (const { statement, settle } of reads) settle(rowsOf(client, statement));
  const isShared = writes.length > 1;
  const statements = writes.map(({ statement }) => statement);
  const framed = isShared ? [{ text: BEGIN }, ...statements, { text: "COMMIT" }] : statements;
  const sent = framed.map((statement) => rowsOf(client, statement));
  stream.uncork();
  const outcomes = await Promise.allSettled([...reads.map(({ rows }) => rows), ...sent]);
  client.release(outcomes.at(-1)?.status === "rejected");
  // After a failure, the COMMIT has rolled back.
  const isUndone = isShared && outcomes.slice(reads.length).some((it) => it.status === "rejected");
  for (const [place, { statement, settle }] of writes.entries())
    settle((!isUndone && sent[place + Number(isShared)]) || rowsOf(pool, statement));
}

async function rowsOf<Row extends object>(
  client: Pool | PoolClient,
  statement: QueryConfig,
): Promise<Row[]> {
  return (await client.query<Row>(statement)).rows;
}
