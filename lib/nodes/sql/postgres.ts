import type { Socket } from "node:net";
import pg from "pg";
import { StepError } from "@/lib/core/errors";
import type { Json } from "@/lib/core/json";
import { parseExactly } from "@/lib/core/json-text";
import { bareHost, tlsOptions } from "@/lib/platform/egress/server-socket";
import { codeOfState, exactDecimal, isoTime, type Driver, type Session } from "./driver";

type Reader = (text: string) => Json;

const asIs: Reader = (text) => text;
const float: Reader = (text) => (Number.isFinite(Number(text)) ? Number(text) : text);

/** The ids of a type and of its array. Any other arrives as PostgreSQL writes it. */
const TYPES: [number, number, Reader][] = [
  [16, 1000, (text) => text === "t"],
  [17, 1001, (text) => Buffer.from(text.slice(2), "hex").toString("base64")],
  [20, 1016, exactDecimal],
  [21, 1005, Number],
  [23, 1007, Number],
  [25, 1009, asIs],
  [114, 199, parseExactly],
  [700, 1021, float],
  [701, 1022, float],
  [1042, 1014, asIs],
  [1043, 1015, asIs],
  [1082, 1182, asIs],
  [1114, 1115, isoTime],
  [1184, 1185, isoTime],
  [1700, 1231, exactDecimal],
  [2950, 2951, asIs],
  [3802, 3807, parseExactly],
];

const TEXT_ARRAY: number = 1009;
const readTexts = pg.types.getTypeParser(TEXT_ARRAY) as Reader;

function each(read: Reader, value: Json): Json {
  if (Array.isArray(value)) return value.map((item) => each(read, item));
  return typeof value === "string" ? read(value) : value;
}

const READERS = new Map(
  TYPES.flatMap(([id, arrayId, read]): [number, Reader][] => [
    [id, read],
    [arrayId, (text) => each(read, readTexts(text))],
  ]),
);

/** By its tables, which any role can list, so that no other name, relay or replica leads to it. */
const IS_OWN_DATABASE = `SELECT count(DISTINCT relname) = 3 AS is_own FROM pg_catalog.pg_class
  WHERE relname IN ('instance_facts', 'run_files', 'executors')`;

export const driver: Driver = async (session) => {
  const { readOnly, timeoutMs, signal } = session;
  const client = clientOf(session);
  // Whatever is being awaited fails too.
  client.on("error", () => {});
  try {
    await client.connect();
    await client.query(
      `BEGIN ${readOnly ? "READ ONLY" : ""}; SET LOCAL statement_timeout = ${timeoutMs};
       SET LOCAL DateStyle = ISO; SET LOCAL bytea_output = hex; SET LOCAL standard_conforming_strings = on`,
    );
    // After this first query, PostgreSQL no longer lets the transaction become writable.
    const { rows } = await client.query<{ is_own: boolean }>(IS_OWN_DATABASE);
    if (rows[0]?.is_own) {
      const message = "This is Switchboard's own database, which workflows may not query.";
      throw new StepError("own_database", message);
    }
    const changed = await execute(client, session);
    signal.throwIfAborted();
    if (!readOnly) await client.query("COMMIT");
    return changed;
  } catch (error) {
    if (!(error instanceof pg.DatabaseError)) throw error;
    const words = [error.message, error.detail, error.hint].filter(Boolean).join(". ");
    throw new StepError(codeOfState(error.code), `PostgreSQL answered: ${words}`);
  } finally {
    void client.end();
  }
};

/** Every key that the driver would otherwise take from this process's `PG` variables is given. */
function clientOf({ socket, server }: Session): pg.Client {
  return new pg.Client({
    stream: () => connected(socket),
    host: bareHost(server),
    port: server.port,
    user: server.user,
    password: () => server.password,
    database: server.database || server.user,
    ssl: server.tls !== "off" && tlsOptions(server),
    options: " ",
    client_encoding: "UTF8",
    application_name: "Switchboard",
    types: { getTypeParser: (id: number) => READERS.get(id) ?? asIs } as pg.CustomTypesConfig,
  });
}

/** The driver connects the stream that it is given, and this one is connected already. */
function connected(socket: Socket): Socket {
  socket.connect = () => {
    process.nextTick(() => socket.emit("connect"));
    return socket;
  };
  return socket;
}

function execute(client: pg.Client, { statement, addRow }: Session): Promise<number> {
  // The extended protocol takes one statement only, so none can follow a COMMIT.
  const config = {
    text: statement.sql,
    values: statement.parameters,
    rowMode: "array",
    queryMode: "extended",
  };
  return new Promise((resolve, reject) => {
    let names: string[] | undefined;
    client
      .query(new pg.Query<Json[]>(config))
      .on("row", (row, result) =>
        addRow((names ??= result?.fields.map((it) => it.name) ?? []), row),
      )
      .on("end", ({ rowCount }) => resolve(rowCount ?? 0))
      .on("error", reject);
  });
}
