/** Shorter than the time for which proxies and clients let a reply be silent. */
export const HEARTBEAT_MS = 10_000;

const HEADERS = {
  "content-type": "text/event-stream; charset=utf-8",
  "cache-control": "no-store, no-transform",
  "x-accel-buffering": "no",
  "x-content-type-options": "nosniff",
};

/** A reply of server-sent events, which takes frames only as fast as the client reads them. */
export function eventStream(frames: AsyncGenerator<string>, cancel: () => void): Response {
  const encoder = new TextEncoder();
  const body = new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        const frame = await frames.next();
        if (frame.done) controller.close();
        else controller.enqueue(encoder.encode(frame.value));
      },
      cancel,
    },
    { highWaterMark: 0 },
  );
  return new Response(body, { headers: HEADERS });
}
