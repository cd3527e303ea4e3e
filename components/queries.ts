import type { InfiniteData, QueryFunction, UseInfiniteQueryResult } from "@tanstack/react-query";
import type { Page } from "@/lib/core/page";
import { getJson } from "./api";

/** A query function that reads a path of the API. */
export function reads<Value>(path: string): QueryFunction<Value> {
  return ({ signal }) => getJson<Value>(path, signal);
}

/** The same for a list, of which it gives the items. */
export function readsList<Item>(path: string): QueryFunction<Item[]> {
  return async ({ signal }) => (await getJson<Page<Item>>(path, signal)).data;
}

export type PagedQuery<Item> = UseInfiniteQueryResult<InfiniteData<Page<Item>>>;

interface Paging<Reply> {
  queryFn: (context: { pageParam: string; signal: AbortSignal }) => Promise<Reply>;
  initialPageParam: string;
  getNextPageParam: (page: Reply) => string | null;
}

/** The options by which an infinite query follows a list's cursors. Empty parameters are left out. */
export function readsPages<Item, Reply extends Page<Item> = Page<Item>>(
  path: string,
  query: Record<string, string>,
): Paging<Reply> {
  return {
    queryFn: ({ pageParam: cursor, signal }) => {
      const given = Object.entries({ ...query, cursor }).filter(([, value]) => value !== "");
      return getJson(`${path}?${new URLSearchParams(given)}`, signal);
    },
    initialPageParam: "",
    getNextPageParam: (page) => page.next_cursor,
  };
}
