import PQueue from "p-queue";
import { withDeadline } from "@/lib/core/deadline";
import { StepError } from "@/lib/core/errors";
import type { Json, JsonObject } from "@/lib/core/json";
import { redactReply } from "@/lib/platform/egress/redact-reply";
import type { Redactor } from "@/lib/platform/egress/redactor";
import type { ServerAccess } from "@/lib/platform/egress/server-credential";
import { withSocket } from "@/lib/platform/egress/server-socket";
import { settings } from "@/lib/platform/settings/settings";
import type { SqlConfig } from "./definition";
import { READ_ONLY } from "./driver";
import { Rows } from "./rows";
import { bind, type Query } from "./statement";
import { isQuery, type Dialect } from "./tokens";

/** So that a For Each cannot use up the connections of a database that others rely on. */
const CONNECTIONS_OF_A_CREDENTIAL = 10;
/** Values take more room on the wire than as JSON, but not this many times more. */
const WIRE_FACTOR = 4;
const WIRE_CHECK_MS = 10;

const DRIVERS = { postgres: () => import("./postgres"), mysql: () => import("./mysql") };

const queues = new Map<string, PQueue>();

export interface QueryRequest extends Pick<SqlConfig, "max_rows" | "timeout_seconds"> {
  query: Query;
  readOnly: boolean;
  signal: AbortSignal;
}

export async function runQuery(
  access: ServerAccess<Dialect>,
  request: QueryRequest,
): Promise<Json> {
  const { timeout_seconds: seconds, signal } = request;
  const timedOut = (): StepError =>
    new StepError("sql_timeout", `The query did not finish within ${seconds} s.`);
  const queue = queues.get(access.id) ?? new PQueue({ concurrency: CONNECTIONS_OF_A_CREDENTIAL });
  queues.set(access.id, queue);
  const result = await queue.add(() =>
    withDeadline(signal, Date.now() + seconds * 1000, timedOut, (inTime) =>
      execute(access, { ...request, signal: inTime }),
    ),
  );
  return { ...result, rows: await redacted(result.rows, access.redactor, signal) };
}

async function execute(
  { credential: { type }, server }: ServerAccess<Dialect>,
  request: QueryRequest,
): Promise<{ rows: JsonObject[]; row_count: number }> {
  const { readOnly } = request;
  const statement = bind(request.query, type);
  if (readOnly && !isQuery(statement.sql, type))
    throw new StepError(READ_ONLY, "The statement is not a query.");
  const { driver } = await DRIVERS[type]();
  const overflow = new AbortController();
  const rows = new Rows(request.max_rows, overflow);
  const signal = AbortSignal.any([request.signal, overflow.signal]);
  // Later than our own deadline, as MySQL gives a result for some queries that it cuts short.
  const timeoutMs = Math.ceil(request.timeout_seconds * 1000) + 1000;

  const changed = await withSocket(server, { signal }, (socket) => {
    // A driver gives a row only when it is whole, and one value may be a gigabyte.
    const watch = setInterval(() => {
      if (socket.bytesRead > WIRE_FACTOR * settings().limits.payloadBytes)
        rows.refuse("payloadBytes");
    }, WIRE_CHECK_MS);
    socket.once("close", () => clearInterval(watch));
    return driver({ socket, server, statement, readOnly, timeoutMs, addRow: rows.add, signal });
  });
  return { rows: rows.all, row_count: rows.all.length || changed };
}

async function redacted(
  rows: JsonObject[],
  redactor: Redactor,
  signal: AbortSignal,
): Promise<Json> {
  const sent = Buffer.from(JSON.stringify(rows));
  const reply = { status: 200, headers: { "content-type": "application/json" }, bytes: sent };
  const { bytes } = await redactReply(reply, redactor, signal);
  return bytes === sent ? rows : (JSON.parse(Buffer.from(bytes).toString()) as Json);
}
