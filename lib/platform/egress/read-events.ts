import { createParser, type EventSourceMessage } from "eventsource-parser";
import { currentClaim } from "@/lib/platform/in-flight/budget";
import { readChunks } from "./read-body";

/** Takes a reply that is a stream of server-sent events, as it comes. */
export interface EventListener {
  /** Returns true to hang up: a server need not end its stream. */
  take(event: EventSourceMessage): boolean;
  /** How long the server wants a client to wait before it resumes. */
  retry?(milliseconds: number): void;
}

export function isEventStream({ status, headers }: Response): boolean {
  return status === 200 && /^\s*text\/event-stream/i.test(headers.get("content-type") ?? "");
}

export async function readEvents(
  response: Response,
  maxBytes: number,
  listener: EventListener,
): Promise<void> {
  let isDone = false;
  const decoder = new TextDecoder();
  const parser = createParser({
    onEvent: (event) => void (isDone ||= listener.take(event)),
    onRetry: listener.retry,
  });
  for await (const chunk of readChunks(response, maxBytes)) {
    await currentClaim()?.take(chunk.length);
    parser.feed(decoder.decode(chunk, { stream: true }));
    if (isDone) return;
  }
}
