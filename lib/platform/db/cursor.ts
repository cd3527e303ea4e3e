// A place in a list that is ordered by a time and then by an id.
import { z } from "zod";
import { RequestError } from "@/lib/core/errors";
import type { Page } from "@/lib/core/page";

const cursorSchema = z.tuple([z.iso.datetime({ precision: 3 }).regex(/^[1-9]/), z.guid()]);

/** The keys of a query that choose a page. */
export const cursorKeys = {
  cursor: z.string().optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
};

export function writeCursor(time: string, id: string): string {
  return Buffer.from(`${time} ${id}`).toString("base64url");
}

export function readCursor(cursor: string): [time: string, id: string] {
  const parsed = cursorSchema.safeParse(Buffer.from(cursor, "base64url").toString().split(" "));
  if (parsed.success) return parsed.data;
  throw invalidCursor();
}

export function invalidCursor(): RequestError {
  return new RequestError(400, "invalid_cursor", "The cursor is not one that this list gave out.");
}

/** A Prisma filter for the rows after the cursor, in a list that is ordered newest first. */
export function createdBefore(cursor: string | undefined): object {
  if (!cursor) return {};
  const [createdAt, id] = readCursor(cursor);
  return {
    createdAt: { lte: createdAt },
    OR: [{ createdAt: { lt: createdAt } }, { id: { lt: id } }],
  };
}

/** `items` were read with `limit + 1`, so that the extra one tells whether another page follows. */
export function cursorPage<Item extends { id: string }>(
  items: Item[],
  limit: number,
  timeOf: (item: Item) => string,
): Page<Item> {
  const data = items.slice(0, limit);
  const last = items.length > limit ? data.at(-1) : undefined;
  return { data, next_cursor: last ? writeCursor(timeOf(last), last.id) : null };
}
