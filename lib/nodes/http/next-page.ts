import LinkHeader from "http-link-header";
import { messageOf, StepError } from "@/lib/core/errors";
import { isJsonObject, type Json } from "@/lib/core/json";
import { quoteLongNumbers } from "@/lib/core/json-text";
import { NUMBER_MARK, withBareNumbers } from "@/lib/platform/egress/bare-numbers";
import { percentEncoded } from "@/lib/platform/egress/fill-url";
import { parseUrl } from "@/lib/platform/egress/parse-url";
import type { Paging } from "./paging-schema";
import { findInReply, type HttpOutput } from "./reply-path";
import type { HttpRequest } from "./request";

/** A whole address, or a cursor. */
export type Pointer = string | number;

const LONGEST_POINTER = 16_384;

export function nextInLinkHeader(header: string): string | undefined {
  try {
    // Header values arrive as Latin-1, and servers write addresses in UTF-8.
    return LinkHeader.parse(Buffer.from(header, "latin1").toString()).rel("next")[0]?.uri;
  } catch (error) {
    throw new StepError("invalid_page", `The Link header cannot be read: ${messageOf(error)}.`);
  }
}

/** Null on the last page. */
export function pointerIn(
  reply: HttpOutput,
  { link, cursor }: Paging,
  url: string,
): Pointer | null {
  const path = cursor ?? link;
  const found = path ? findInReply(reply, path) : nextInLinkHeader(reply.headers.link ?? "");
  if (found === undefined || found === null || found === "" || found === false) return null;
  if (cursor && typeof found === "number") return found;
  if (typeof found !== "string" || found.length > LONGEST_POINTER) {
    const message = `What the reply has at ${path} is not ${cursor ? "a cursor" : "an address"}.`;
    throw new StepError("invalid_page", message);
  }
  return cursor ? found : parseUrl(found, "The link to the next page", new URL(url)).href;
}

/** The parameter that counts pages or items, if the list is paged that way. */
export function counterOf({ page_param, offset_param }: Paging): string | undefined {
  return page_param ?? offset_param;
}

/** The number or the offset of the first page. One that the request already has counts. */
export function firstCount({ url }: HttpRequest, paging: Paging): number {
  const given = new URL(url).searchParams.get(counterOf(paging) ?? "") ?? "";
  return paging.start ?? (/^\d{1,15}$/.test(given) ? Number(given) : paging.page_param ? 1 : 0);
}

/** Whether `read` items are all that the reply says there are. */
export function hasReadAll(reply: HttpOutput, { total }: Paging, read: number): boolean {
  if (!total) return false;
  const found = findInReply(reply, total);
  if (typeof found !== "object" && /^\d+$/.test(String(found))) return read >= Number(found);
  throw new StepError("invalid_page", `The reply has no number at ${total}.`);
}

export function withCursor(first: HttpRequest, paging: Paging, cursor: Pointer): HttpRequest {
  const name = counterOf(paging) ?? paging.cursor_param;
  if (paging.cursor_in === "body") return { ...first, body: bodyWith(first.body, name, cursor) };
  const url = new URL(first.url);
  const others = url.search
    .slice(1)
    .split("&")
    .filter((pair) => pair !== "" && !new URLSearchParams(pair).has(name));
  url.search = [...others, `${percentEncoded(name)}=${percentEncoded(cursor)}`].join("&");
  return { ...first, url: url.href };
}

/** A name with dots goes into nested objects, as GraphQL's `variables.after` needs. */
function bodyWith(body: HttpRequest["body"], name: string, cursor: Pointer): string {
  const put = (holder: Json | undefined, [key, ...rest]: string[]): Json => {
    if (key === undefined) return cursor;
    const fields = isJsonObject(holder) ? holder : {};
    return { ...fields, [key]: put(fields[key], rest) };
  };
  const first = JSON.parse(typeof body === "string" ? quoteLongNumbers(body, NUMBER_MARK) : "{}");
  return withBareNumbers(JSON.stringify(put(first, name.split("."))));
}
