// Cursors for the lists that are read whole. Those that grow with use are paged in SQL (lib/platform/db/cursor).
import { z } from "zod";
import { tryJson } from "@/lib/core/json-text";
import type { Page } from "@/lib/core/page";
import { parseRequest } from "@/lib/core/parse";
import { invalidCursor } from "@/lib/platform/db/cursor";

const MOST_ITEMS = 200;

/** Not closed: the list's own filters are read beside it. */
export const pageQuerySchema = z.object({
  cursor: z.string().optional().describe("The `next_cursor` of the page before."),
  limit: z.coerce
    .number()
    .int()
    .min(1)
    .max(MOST_ITEMS)
    .optional()
    .describe("Without it, the whole list, or all that follows the cursor."),
});

const sortKeySchema = z.array(z.union([z.string(), z.number()]));

/** What an item is sorted by, ascending. No two items may share one, so most end in the id. */
export type SortKey = z.infer<typeof sortKeySchema>;

const collator = new Intl.Collator("en");

/**
 * The page of `items` that a query asks for. A cursor holds the sort key of the last item that was sent,
 * and not a count, so what is added or deleted meanwhile makes no other item repeat or go missing.
 * A list that is asked for whole keeps its own order.
 */
export function pageOf<Item>(
  items: Item[],
  query: Record<string, string>,
  sortKeyOf: (item: Item, index: number) => SortKey,
  defaultLimit = Infinity,
): Page<Item> {
  const { cursor, limit = defaultLimit } = parseRequest(pageQuerySchema, query);
  if (!cursor && limit === Infinity) return { data: items, next_cursor: null };
  const keyed = items.map((item, index) => ({ item, key: sortKeyOf(item, index) }));
  const after = cursor ? readSortKey(cursor, keyed[0]?.key) : null;
  const rest = keyed
    .filter(({ key }) => !after || compare(key, after) > 0)
    .sort((a, b) => compare(a.key, b.key));
  const last = rest.length > limit ? rest[limit - 1] : undefined;
  return {
    data: rest.slice(0, limit).map(({ item }) => item),
    next_cursor: last ? Buffer.from(JSON.stringify(last.key)).toString("base64url") : null,
  };
}

export function byName({ name, id = "" }: { name: string; id?: string }): SortKey {
  return [name, id];
}

export function oldestFirst({ created_at, id }: { created_at: string; id: string }): SortKey {
  return [created_at, id];
}

/** For a list that grows only at its end. */
export function byIndex(_item: unknown, index: number): SortKey {
  return [index];
}

/** The rest of a query, for a list that refuses keys that it does not know. */
export function withoutPaging(query: Record<string, string>): Record<string, string> {
  const isPaging = (name: string): boolean => Object.hasOwn(pageQuerySchema.shape, name);
  return Object.fromEntries(Object.entries(query).filter(([name]) => !isPaging(name)));
}

function readSortKey(cursor: string, example: SortKey | undefined): SortKey {
  const shapeOf = (key: SortKey): string => key.map((part) => typeof part).join();
  const key = sortKeySchema.safeParse(tryJson(Buffer.from(cursor, "base64url").toString())).data;
  if (key && (!example || shapeOf(key) === shapeOf(example))) return key;
  throw invalidCursor();
}

function compare(a: SortKey, b: SortKey): number {
  for (const [index, part] of a.entries()) {
    const other = b[index] ?? part;
    if (part === other) continue;
    // The collator calls some different texts equal, such as two spellings of one accent.
    const order = typeof part === "string" ? collator.compare(part, String(other)) : 0;
    return order || (part < other ? -1 : 1);
  }
  return 0;
}
