// Imports no validator, because the form reads a config with it too.
import { isJsonObject, own, type Json, type JsonObject } from "@/lib/core/json";

export const MOST_PAGES = 1000;

const SYNONYMS: Record<string, string> = {
  items_path: "items",
  type: "by",
  mode: "by",
  strategy: "by",
  link_path: "link",
  next_link: "link",
  next_url: "link",
  url: "link",
  cursor_path: "cursor",
  next_cursor: "cursor",
  param: "cursor_param",
  parameter: "cursor_param",
  query_param: "cursor_param",
  in: "cursor_in",
  start_page: "start",
  first_page: "start",
  total_path: "total",
};

const LINK_HEADER = /^(link|header|link[_-]header|headers\.link)$/i;

/**
 * The usual spellings of `paginate`, brought to the documented keys. Whatever it does not know
 * stays, for the schema to refuse.
 */
export function spellPaging(written: JsonObject): JsonObject {
  const { by, next, path, ...paging } = flatten(written);
  if (by === "page" || by === "offset") {
    const { cursor_param = by, ...others } = paging;
    return { [`${by}_param`]: cursor_param, ...others };
  }
  const isCursor = by === "cursor" || next === "cursor" || paging.cursor_param !== undefined;
  const way = isCursor ? "cursor" : "link";
  const place = path ?? (next === "cursor" ? undefined : next);
  if (place !== undefined) paging[way] ??= place;
  if (isCursor) paging.cursor ??= "";
  if (paging.link === true || LINK_HEADER.test(String(paging.link))) delete paging.link;
  const isKnown = by === undefined || by === "cursor" || LINK_HEADER.test(String(by));
  return isKnown ? paging : { ...paging, by };
}

/** Lifts what is nested under `next`, `link` or `cursor`. */
function flatten(written: JsonObject): JsonObject {
  const entries = Object.entries(written).flatMap(([spelt, value]): [string, Json][] => {
    const key = own(SYNONYMS, spelt) ?? spelt;
    if (!isJsonObject(value) || !["next", "link", "cursor"].includes(key)) return [[key, value]];
    return Object.entries({ ...(key === "next" ? {} : { by: key }), ...flatten(value) });
  });
  return Object.fromEntries(entries);
}
