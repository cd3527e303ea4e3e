import mysql, { type Connection, type FieldPacket, type ResultSetHeader } from "mysql2";
import { StepError } from "@/lib/core/errors";
import type { Json } from "@/lib/core/json";
import { parseExactly } from "@/lib/core/json-text";
import { bareHost } from "@/lib/platform/egress/server-socket";
import { codeOfState, exactDecimal, isoTime, type Driver, type Session } from "./driver";

const { Types, TypedParameter } = mysql;

export const driver: Driver = async (session) => {
  const { readOnly, timeoutMs, signal } = session;
  const connection = connectionOf(session);
  const lost = new Promise<never>((_, reject) => connection.on("error", reject));
  const send = (sql: string): Promise<unknown> =>
    Promise.race([connection.promise().query(sql), lost]);
  try {
    // MariaDB runs the first comment and MySQL the second.
    await send(
      `SET SESSION /*M!100101 max_statement_time = ${timeoutMs / 1000} */ /*!50708 max_execution_time = ${timeoutMs} */`,
    );
    if (readOnly) await send("SET SESSION TRANSACTION READ ONLY");
    await send("START TRANSACTION");
    const changed = await Promise.race([execute(connection, session), lost]);
    signal.throwIfAborted();
    if (!readOnly) await send("COMMIT");
    return changed;
  } catch (error) {
    const { sqlMessage, sqlState } = error as { sqlMessage?: string; sqlState?: string };
    if (!sqlMessage) throw error;
    throw new StepError(codeOfState(sqlState), `The database answered: ${sqlMessage}`);
  } finally {
    connection.end(() => {});
  }
};

function connectionOf({ socket, server }: Session): Connection {
  const verifies = server.tls === "verified";
  return mysql.createConnection({
    stream: socket,
    host: bareHost(server),
    port: server.port,
    user: server.user,
    password: server.password,
    database: server.database,
    ...(server.tls !== "off" && {
      ssl: { rejectUnauthorized: verifies, verifyIdentity: verifies },
    }),
    // With this flag, a server may ask for files of this machine.
    flags: ["-LOCAL_FILES"],
    supportBigNumbers: true,
    bigNumberStrings: true,
    dateStrings: true,
    jsonStrings: true,
  });
}

function execute(connection: Connection, { statement, addRow }: Session): Promise<number> {
  const values = statement.parameters.map(parameterOf);
  return new Promise((resolve, reject) => {
    let fields: FieldPacket[] = [];
    let names: string[] = [];
    let changed = 0;
    connection
      .execute({ sql: statement.sql, values, rowsAsArray: true })
      .on("fields", (given: FieldPacket[] | undefined) => {
        fields = given ?? [];
        names = fields.map(({ name }) => name);
      })
      .on("result", (row: unknown) => {
        if (!Array.isArray(row)) return void (changed = (row as ResultSetHeader).affectedRows);
        // What a listener throws would reach the socket, and end the process.
        try {
          addRow(
            names,
            fields.map((field, index) => valueOf(row[index], field)),
          );
        } catch (error) {
          reject(error);
        }
      })
      .on("error", reject)
      .on("end", () => resolve(Number(changed)));
  });
}

/** The driver would send any number as a double, with which sums of money come out rounded. */
function parameterOf(value: Json): unknown {
  if (typeof value !== "number") return value;
  if (Number.isSafeInteger(value)) return TypedParameter.BIGINT(value);
  return String(value).includes("e") ? value : TypedParameter.NEWDECIMAL(String(value));
}

function valueOf(value: unknown, field: FieldPacket): Json {
  const type = field.columnType;
  if (Buffer.isBuffer(value)) {
    if (type !== Types.BIT) return value.toString("base64");
    return exactDecimal(BigInt(`0x0${value.toString("hex")}`).toString());
  }
  if (typeof value === "number" && type === Types.FLOAT) return shortestFloat(value);
  if (typeof value !== "string") return value as Json;
  if (type === Types.JSON || field.extendedFormat === "json") return parseExactly(value);
  if (type === Types.DATETIME || type === Types.TIMESTAMP) return isoTime(value);
  const isNumber = type === Types.LONGLONG || type === Types.NEWDECIMAL || type === Types.DECIMAL;
  return isNumber ? exactDecimal(value) : value;
}

/** The FLOAT 0.1 arrives as the double 0.10000000149011612. */
function shortestFloat(value: number): number {
  const candidates = [6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits)));
  return candidates.find((it) => Math.fround(it) === value) ?? value;
}
