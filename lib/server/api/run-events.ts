import { messageOf } from "@/lib/core/errors";
import type { EventFeed } from "@/lib/features/executions/events";
import { log } from "@/lib/platform/settings/log";
import { eventStream, HEARTBEAT_MS } from "./event-stream";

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

export function streamRunEvents(id: string, feed: EventFeed, request: Request): Response {
  const gone = new AbortController();
  if (request.signal.aborted) gone.abort();
  request.signal.addEventListener("abort", () => gone.abort());
  return eventStream(framesOf(id, feed, gone.signal), () => gone.abort());
}
