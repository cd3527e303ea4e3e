import { createHash } from "node:crypto";
import { overLimit } from "@/lib/core/limits";
import { settings } from "@/lib/platform/settings/settings";
import { refuseBroken } from "./request";

export interface DigestedRequest {
  /** Stands in for the original, whose body it reads. */
  request: Request;
  /** Reads whatever the route has left of the body. */
  digest(): Promise<string>;
}

/**
 * Hashes a request's query and body as they pass, so that an upload is not held for this.
 * A form's boundary is left out, as a client chooses a new one each time that it sends the form.
 */
export function digestRequest(original: Request): DigestedRequest {
  const { url, method, headers, signal } = original;
  const boundary = boundaryOf(headers);
  const hash = createHash("sha256").update(`${new URL(url).search}\n`);
  const reader = original.body?.getReader();
  let held = Buffer.alloc(0);
  let size = 0;

  function absorb(chunk: Uint8Array): void {
    size += chunk.length;
    if (!boundary) return void hash.update(chunk);
    let rest = Buffer.concat([held, chunk]);
    for (let at = rest.indexOf(boundary); at >= 0; at = rest.indexOf(boundary)) {
      hash.update(rest.subarray(0, at));
      rest = rest.subarray(at + boundary.length);
    }
    // The end may be the start of a boundary.
    const settled = Math.max(0, rest.length - boundary.length + 1);
    hash.update(rest.subarray(0, settled));
    held = rest.subarray(settled);
  }

  async function next(): Promise<Uint8Array | undefined> {
    const chunk = (await reader?.read())?.value;
    if (chunk) absorb(chunk);
    return chunk;
  }

  async function pull(controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    const chunk = await next();
    if (chunk) controller.enqueue(chunk);
    else controller.close();
  }

  const body = new ReadableStream({ pull }, { highWaterMark: 0 });
  const init = { method, headers, signal, body, duplex: "half" };
  return {
    request: new Request(url, init),
    async digest() {
      while (await next().catch(refuseBroken)) refuseIfEndless(size);
      return hash.update(held).digest("base64url");
    },
  };
}

function boundaryOf(headers: Headers): Buffer | null {
  const named = /^multipart\/.*\bboundary="?([^";]+)/i.exec(headers.get("content-type") ?? "");
  return named ? Buffer.from(`--${named[1]?.trim()}`) : null;
}

function refuseIfEndless(size: number): void {
  const { limits } = settings();
  if (size <= limits.fileBytes + limits.payloadBytes) return;
  throw overLimit("The request", limits, "fileBytes");
}
