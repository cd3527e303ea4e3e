import type { Server, ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { settings } from "@/lib/platform/settings/settings";
import type { Work } from "@/lib/server/runtime/work";
import { STOP_SIGNALS, type Stopped } from "./stop-signal";

/** npm passes on a signal that its whole process group has already had. */
const ECHO_MS = 150;
const LOOK_MS = 25;
/** These may never end, and their clients go on from the last event with any process. */
const EVENT_STREAM = /\/events(\?|$)/;

/** Counts the requests that a stop should wait for. */
export function watchRequests(server: Server, stop: AbortSignal): () => number {
  let inFlight = 0;
  const noteEnd = (): number => (inFlight -= 1);
  server.prependListener("request", (request, response: ServerResponse) => {
    // Its next request may then reach another process.
    if (stop.aborted) response.shouldKeepAlive = false;
    if (request.method === "GET" && EVENT_STREAM.test(request.url ?? "")) return;
    inFlight += 1;
    response.on("close", noteEnd);
  });
  return () => inFlight;
}

/** Only SIGTERM gives a grace: a person at a terminal wants it back. A second signal ends the grace. */
export async function drain(
  work: Work,
  stop: AbortSignal,
  requestsInFlight = (): number => 0,
): Promise<void> {
  const graceMs = (stop.reason as Stopped).by === "SIGTERM" ? 1000 * settings().drainSeconds : 0;
  const began = Date.now();
  const hurry = new AbortController();
  for (const name of STOP_SIGNALS)
    process.on(name, () => Date.now() - began > ECHO_MS && hurry.abort());

  await work.drain(graceMs, hurry.signal);
  while (requestsInFlight() > 0 && !hurry.signal.aborted && Date.now() < began + graceMs)
    await sleep(LOOK_MS);
  work.dismissCallers();
}
