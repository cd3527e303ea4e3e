import { isDeepStrictEqual } from "node:util";
import { failureOf, StepError } from "@/lib/core/errors";
import { isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
import { measure, pastLimit } from "@/lib/core/limits";
import type { NodeContext } from "@/lib/core/node-context";
import { settings } from "@/lib/platform/settings/settings";
import type { HttpConfig } from "./definition";
import {
  counterOf,
  firstCount,
  hasReadAll,
  pointerIn,
  withCursor,
  type Pointer,
} from "./next-page";
import { MOST_PAGES } from "./paging-config";
import type { Paging } from "./paging-schema";
import { findInReply, type HttpOutput } from "./reply-path";
import type { HttpRequest } from "./request";
import { send } from "./send";

export interface PageSpanData {
  page: number;
  url: string;
  /** Null until it has come, and if it failed. */
  status: number | null;
  items: number | null;
}

/** What is checkpointed. Only the last page keeps the rest of its reply. */
interface Page {
  status: number;
  items: Json[];
  last: { reply: HttpOutput; stop: Stop | null } | null;
  next: Pointer | null;
}

/** Why a list is not complete. */
const STOPS = {
  max_pages_reached: (page: number) =>
    `There are more than ${page} pages. Ask for larger pages, or set paginate.max_pages to read only so many.`,
  pagination_loop: (page: number) =>
    `Page ${page} points to a page that was read already, so the rest of the list cannot be reached.`,
  page_repeated: (page: number) =>
    `Page ${page} repeats the page before it. Check the name of the parameter that counts, or set paginate.total if the service repeats its last page.`,
  page_refused: (page: number, status: number) =>
    `Page ${page} answered ${status}, so the list is not complete.`,
};

type Stop = keyof typeof STOPS;

/** How far the reading has come, as a page is asked for. */
interface Progress {
  number: number;
  seen: Set<Pointer>;
  /** The number or offset that is sent, if the list is paged that way. */
  count: number | null;
  itemsRead: number;
  lastItems: Json[];
}

export async function readPages(
  config: HttpConfig,
  paging: Paging,
  first: HttpRequest,
  context: NodeContext,
): Promise<JsonObject> {
  const { limits } = settings();
  const seen = new Set<Pointer>([first.url]);
  const items: Json[] = [];
  let room = limits.payloadBytes;
  let count = counterOf(paging) ? firstCount(first, paging) : null;
  let lastItems: Json[] = [];
  let request = count === null ? first : withCursor(first, paging, count);
  let { credential } = config;
  for (let number = 1; ; number++) {
    const page = await recorded(context, number, request.url, async (idempotencyKey) => {
      const reply = await send({ ...config, credential }, request, context, idempotencyKey);
      const progress = { number, seen, count, itemsRead: items.length, lastItems };
      return readPage(reply, paging, request.url, progress);
    });
    const { exceeded, bytes } = measure(page.items, { ...limits, payloadBytes: room });
    if (exceeded) {
      const message = `By page ${number}, the list of items ${pastLimit(limits, exceeded)}`;
      throw new StepError("limit_exceeded", message);
    }
    room -= bytes;
    for (const item of page.items) items.push(item);
    if (page.last || page.next === null) {
      const stop = page.last?.stop;
      if (stop === "max_pages_reached" && paging.max_pages) {
        const message = `Only the first ${number} pages were read, as paginate.max_pages asks.`;
        context.record.warn({ code: stop, message });
      } else if (stop) throw new StepError(stop, STOPS[stop](number, page.status));
      return { ...page.last?.reply, items };
    }
    seen.add(page.next);
    const url = String(page.next);
    lastItems = page.items;
    if (count !== null) count = Number(page.next);
    if (paging.cursor || count !== null) request = withCursor(first, paging, page.next);
    else if (new URL(url).origin === new URL(request.url).origin) request = { ...request, url };
    else {
      // Any header may be a secret. None comes back, or the other origin could aim them.
      const { accept } = request.headers;
      request = { method: "GET", url, headers: accept ? { accept } : {}, body: null };
      credential = null;
    }
  }
}

async function recorded(
  { record, checkpoint }: NodeContext,
  number: number,
  url: string,
  read: (idempotencyKey: string) => Promise<Page>,
): Promise<Page> {
  const data: PageSpanData = { page: number, url, status: null, items: null };
  const span = { key: `page-${number}`, kind: "page", name: `Page ${number}`, data };
  record.span({ ...span, status: "running" });
  try {
    const page = await checkpoint("page", ({ idempotencyKey }) => read(idempotencyKey));
    const result = { ...data, status: page.status, items: page.items.length };
    record.span({ ...span, status: "succeeded", data: result });
    return page;
  } catch (error) {
    const { code, message } = failureOf(error);
    record.span({ ...span, status: "failed" });
    throw new StepError(code, `Page ${number}: ${message}`);
  }
}

function readPage(reply: HttpOutput, paging: Paging, url: string, progress: Progress): Page {
  const { number, seen, count, itemsRead, lastItems } = progress;
  const { status } = reply;
  if (status >= 400) {
    const stop = number > 1 ? "page_refused" : null;
    return { status, items: [], next: null, last: { reply, stop } };
  }
  const items = itemsIn(reply, paging.items);
  let pointer: Pointer | null = null;
  if (count === null) pointer = pointerIn(reply, paging, url);
  // A short page is no proof of the end, since services cap and filter their pages.
  else if (items.length > 0 && !hasReadAll(reply, paging, itemsRead + items.length))
    pointer = count + (paging.page_param ? 1 : items.length);
  // Some services end a list with an empty page that points to itself.
  const next = items.length === 0 && pointer === [...seen].at(-1) ? null : pointer;
  let stop: Stop | null = null;
  if (count !== null && items.length > 0 && isDeepStrictEqual(items, lastItems))
    stop = "page_repeated";
  else if (next !== null && seen.has(next)) stop = "pagination_loop";
  else if (next !== null && number >= (paging.max_pages ?? MOST_PAGES)) stop = "max_pages_reached";
  return { status, items, next, last: next === null || stop ? { reply, stop } : null };
}

function itemsIn(reply: HttpOutput, path: string): Json[] {
  const found = reply.body === null ? null : findInReply(reply, path);
  if (found === null || Array.isArray(found)) return found ?? [];
  const keys = isJsonObject(reply.body) ? Object.keys(reply.body).slice(0, 20) : [];
  const has =
    keys.length > 0 ? ` The body has: ${keys.map((it) => it.slice(0, 60)).join(", ")}.` : "";
  const fault = path ? `The reply has no list at ${path}.` : "The reply is not a list.";
  throw new StepError("invalid_page", `${fault}${has} Set paginate.items to the list's path.`);
}
