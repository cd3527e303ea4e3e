import type { Socket } from "node:net";
import type { Json } from "@/lib/core/json";
import type { ServerAddress } from "@/lib/core/server-address";
import type { Statement } from "./statement";

/** One statement, in a transaction and on a connection of its own. */
export interface Session {
  socket: Socket;
  server: ServerAddress;
  statement: Statement;
  readOnly: boolean;
  /** After which the server gives up by itself, whatever became of the connection. */
  timeoutMs: number;
  /** It aborts `signal` when there are too many. */
  addRow: (names: string[], values: Json[]) => void;
  /** Nothing is committed once it has aborted. */
  signal: AbortSignal;
}

/** Gives the number of rows that the statement changed. */
export type Driver = (session: Session) => Promise<number>;

/** The code of a write that a read-only transaction refused. */
export const READ_ONLY = "sql_read_only";

/** SQLSTATE is the same in every database. */
export function codeOfState(state: string | undefined): string {
  return state === "25006" ? READ_ONLY : "sql_error";
}

const DIGITS_OF_A_DOUBLE = 15;

/** A number if JSON gives the same digits back, and otherwise the text. */
export function exactDecimal(text: string): Json {
  const value = Number(text);
  if (/^-?\d+$/.test(text)) return Number.isSafeInteger(value) ? value : text;
  const [whole = "", fraction = ""] = text.replace(/^-?0*/, "").split(".");
  const fits =
    whole.length <= DIGITS_OF_A_DOUBLE &&
    !/[1-9]/.test(fraction.slice(DIGITS_OF_A_DOUBLE - whole.length));
  return fits && Number.isFinite(value) ? value : text;
}

/** ISO 8601, with every digit and no change of zone. What is no such time, as `infinity`, stays. */
export function isoTime(text: string): string {
  const [, day, time, zone = ""] = /^([\d-]{10}) ([\d:.]+)([+-][\d:]+)?$/.exec(text) ?? [];
  if (!day) return text;
  return `${day}T${time}${zone === "+00" ? "Z" : zone.replace(/^.\d\d$/, "$&:00")}`;
}
