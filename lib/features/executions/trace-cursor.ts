import { z } from "zod";

/**
 * A cursor is a PostgreSQL snapshot: what it could not see has changed since. Revisions would miss
 * child runs, which have none in their parent's order, and writes that leave a status as it is.
 */
export const CURSOR = "pg_current_snapshot()::text";

const XID_RANGE = 2n ** 32n;

/** To the first transaction that had not begun, and then those that had not ended. */
export const cursorSchema = z
  .string()
  .regex(/^\d{1,19}:\d{1,19}:(\d{1,19}(,\d{1,19})*)?$/, "must be the cursor of an earlier reply")
  .transform((cursor) =>
    (cursor.match(/\d+/g) ?? []).slice(1).map((id) => String(BigInt(id) % XID_RANGE)),
  );

/**
 * SQL: the row was written after the cursor $2, if there is one. An unfinished row always counts,
 * as what is spent below it changes its usage without touching it.
 */
export function hasChanged(row: string): string {
  return `($2::xid[] IS NULL OR ${row}.finished_at IS NULL
           OR age(${row}.xmin) <= age(($2::xid[])[1]) OR ${row}.xmin = ANY($2::xid[]))`;
}
