// Cases and results are listed in the order in which the cases were added.
import type { Page } from "@/lib/core/page";
import { invalidCursor } from "@/lib/platform/db/cursor";

export function after(cursor: string | undefined): { position: { gt: number } } {
  if (cursor && !/^\d{1,9}$/.test(cursor)) throw invalidCursor();
  return { position: { gt: Number(cursor ?? 0) } };
}

/** `rows` were read with `limit + 1`, so that the extra one tells whether another page follows. */
export function pageOf<Row extends { position: number }, Item>(
  rows: Row[],
  limit: number,
  view: (row: Row) => Item,
): Page<Item> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { data: rows.slice(0, limit).map(view), next_cursor: last ? `${last.position}` : null };
}
