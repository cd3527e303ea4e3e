import { Hono } from "hono";
import { messageOf } from "@/lib/contract/errors";
import { followExecution, type EventFeed } from "@/lib/executions/events";
import { log } from "@/lib/settings/log";
import type { ApiEnvironment } from "./request";

/** Shorter than the time for which proxies let a reply be silent. */
const HEARTBEAT_MS = 10_000;

const HEADERS = {
  "content-type": "text/event-stream; charset=utf-8",
  "cache-control": "no-store, no-transform",
  "x-accel-buffering": "no",
  "x-content-type-options": "nosniff",
};

async function* framesOf(id: string, feed: EventFeed, signal: AbortSignal): AsyncGenerator<string> {
  yield "retry: 1000\n\n";
  let sentAt = Date.now();
  try {
    for await (const item of feed(signal)) {
      if (!item && Date.now() - sentAt < HEARTBEAT_MS) continue;
      const idLine = item?.id ? `id: ${item.id}\n` : "";
      yield item
        ? `${idLine}event: ${item.event}\ndata: ${JSON.stringify(item.data)}\n\n`
        : ":\n\n";
      sentAt = Date.now();
    }
  } catch (error) {
    // A stream that ends without `done` tells its client to connect again.
    if (!signal.aborted)
      log().warn({ execution_id: id }, `An event stream was cut short: ${messageOf(error)}`);
  }
}

/** Reads only as fast as the client does. */
function streamOf(id: string, feed: EventFeed, request: Request): ReadableStream<Uint8Array> {
  const gone = new AbortController();
  const frames = framesOf(id, feed, gone.signal);
  const encoder = new TextEncoder();
  if (request.signal.aborted) gone.abort();
  request.signal.addEventListener("abort", () => gone.abort());
  return new ReadableStream(
    {
      async pull(controller) {
        const frame = await frames.next();
        if (frame.done) controller.close();
        else controller.enqueue(encoder.encode(frame.value));
      },
      cancel: () => gone.abort(),
    },
    { highWaterMark: 0 },
  );
}

export const eventRoutes = new Hono<ApiEnvironment>().get("/executions/:id/events", async (c) => {
  const lastEventId = c.req.header("last-event-id") ?? c.req.query("last_event_id");
  const feed = await followExecution(c.var.actor, c.req.param("id"), lastEventId);
  // A 204 is what stops a browser from connecting again.
  if (!feed) return c.body(null, 204);
  return new Response(streamOf(c.req.param("id"), feed, c.req.raw), { headers: HEADERS });
});
