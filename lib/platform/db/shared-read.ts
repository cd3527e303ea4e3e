import { setImmediate as nextTurn } from "node:timers/promises";
import { database } from "./client";

export interface Read {
  name: string;
  text: string;
  values: (string | number | number[] | null)[];
}

const unsent = new Map<string, Promise<object[]>>();

/**
 * One statement for all who ask the same in one turn of the event loop. It is sent after the last of
 * them has asked, so it is as fresh as their own would be. They share its rows, and must not change them.
 */
export function sharedRead<Row extends object>(read: Read): Promise<Readonly<Row>[]> {
  const key = JSON.stringify([read.name, read.values]);
  const rows =
    unsent.get(key) ??
    nextTurn().then(async () => {
      unsent.delete(key);
      return (await database().pool.query<object>(read)).rows;
    });
  unsent.set(key, rows);
  return rows as Promise<Row[]>;
}
