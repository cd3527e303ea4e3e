import { settings } from "@/lib/platform/settings/settings";
import { guardedFetch, type GuardedInit } from "./guarded-fetch";
import { readBody } from "./read-body";
import { isEventStream, readEvents, type EventListener } from "./read-events";

/** A whole reply. Header names are in lower case, and the bytes are decompressed. */
export interface Reply {
  status: number;
  headers: Record<string, string>;
  bytes: Uint8Array;
}

/** Which replies become files. */
export interface DownloadRule {
  /** Asked before the body is read, which may then be as large as a file. */
  mayBeFile(reply: Omit<Reply, "bytes">): boolean;
  isFile(reply: Reply): boolean;
}

export interface Reading {
  maxBytes: number;
  downloads?: DownloadRule;
  /** Gets the reply if it is a stream of events. Its `bytes` are then empty. */
  events?: EventListener;
}

export async function fetchReply(
  url: string | URL,
  init: GuardedInit,
  { maxBytes, downloads, events }: Reading,
): Promise<Reply> {
  const response = await guardedFetch(url, init);
  const head = { status: response.status, headers: Object.fromEntries(response.headers) };
  if (events && isEventStream(response)) {
    await readEvents(response, maxBytes, events);
    return { ...head, bytes: new Uint8Array() };
  }
  const bytes = downloads?.mayBeFile(head)
    ? await readBody(response, settings().limits.fileBytes, "fileBytes")
    : await readBody(response, maxBytes);
  return { ...head, bytes };
}
