import { guardedFetch, type GuardedInit } from "./guarded-fetch";
import { readBody } from "./read-body";

/** A whole reply. Header names are in lower case, and the bytes are decompressed. */
export interface Reply {
  status: number;
  headers: Record<string, string>;
  bytes: Uint8Array;
}

export async function fetchReply(
  url: string | URL,
  init: GuardedInit,
  maxBytes: number,
): Promise<Reply> {
  const response = await guardedFetch(url, init);
  const bytes = await readBody(response, maxBytes);
  return { status: response.status, headers: Object.fromEntries(response.headers), bytes };
}
