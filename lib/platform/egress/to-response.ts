import { STATUS_CODES } from "node:http";
import { pipeline, type Readable, type Transform } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import type { Dispatcher } from "undici";

const WITHOUT_BODY = new Set([204, 205, 304]);

const DECODERS = new Map<string, () => Transform>([
  ["gzip", createUnzip],
  ["x-gzip", createUnzip],
  ["deflate", createUnzip],
  ["br", createBrotliDecompress],
]);

/** A standard `Response` whose body is decompressed, and fails with what `explain` makes of it. */
export function toResponse(
  reply: Dispatcher.ResponseData,
  method: string,
  explain: (error: unknown) => unknown,
): Response {
  const status = reply.statusCode;
  if (status < 200 || status > 599) {
    discard(reply);
    throw new Error(`the server answered with status ${status}, which HTTP does not have`);
  }
  const headers = new Headers();
  for (const [name, values = []] of Object.entries(reply.headers)) {
    for (const value of [values].flat()) headers.append(name, value);
  }
  const init = { status, statusText: STATUS_CODES[status], headers };
  if (method === "HEAD" || WITHOUT_BODY.has(status) || headers.get("content-length") === "0") {
    discard(reply);
    return new Response(null, init);
  }
  const decoder = DECODERS.get(headers.get("content-encoding")?.toLowerCase() ?? "");
  const body = decoder ? pipeline(reply.body, decoder(), ignore) : reply.body;
  return new Response(toWebStream(body, explain), init);
}

/** Reads off a short body, which keeps the socket for reuse, and hangs up on a long or slow one. */
export function discard(reply: Dispatcher.ResponseData): void {
  reply.body.dump({ limit: 64 * 1024, signal: AbortSignal.timeout(1000) }).catch(ignore);
}

function toWebStream(
  body: Readable,
  explain: (error: unknown) => unknown,
): ReadableStream<Uint8Array> {
  // The iterator reports errors. One that comes while nobody reads must not end the process.
  body.on("error", ignore);
  const chunks: AsyncIterator<Uint8Array> = body[Symbol.asyncIterator]();
  return new ReadableStream({
    pull: async (controller) => {
      try {
        const { done, value } = await chunks.next();
        if (done) controller.close();
        else controller.enqueue(value);
      } catch (error) {
        controller.error(explain(error));
      }
    },
    cancel: () => void body.destroy(),
  });
}

function ignore(): void {}
