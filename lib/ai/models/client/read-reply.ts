import { createParser } from "eventsource-parser";
import { isJsonObject } from "@/lib/core/json";
import { tryJson } from "@/lib/core/json-text";
import { pastLimit } from "@/lib/core/limits";
import { settings } from "@/lib/platform/settings/settings";
import type { Assembler, RawReply } from "../protocol/dialect";
import { failureIn, ModelFailure, withoutMarkup } from "../protocol/failure";

const MOST_CALLS = 500;
/** Each token travels in a few hundred bytes of framing, so the wire gets more room. */
const WIRE_FACTOR = 8;
const LINGER_MS = 1000;

/** Reads a body as server-sent events or as one JSON value, whatever its content type claims. */
export class ReplyReader {
  /** The server has said that no more will come. */
  private done = false;
  private form: "unknown" | "events" | "whole" = "unknown";
  private whole = "";
  private wireBytes = 0;
  private readonly decoder = new TextDecoder();
  private readonly events = createParser({ onEvent: ({ data }) => this.addEvent(data) });

  constructor(private readonly reply: Assembler) {}

  /** The answer is all there; at most its usage is still to come. */
  get answered(): boolean {
    return this.reply.finishReason !== null;
  }

  async read(body: ReadableStream<Uint8Array>, onActivity: () => void): Promise<void> {
    const reader = body.getReader();
    while (!this.done) {
      const { done, value } = await reader.read();
      if (done) return;
      this.addBytes(value);
      onActivity();
    }
    void release(reader);
  }

  finish(): RawReply {
    if (this.form === "whole") this.addWhole(this.whole);
    else this.endEvents();
    return this.reply.finish();
  }

  private addBytes(bytes: Uint8Array): void {
    this.wireBytes += bytes.length;
    this.checkSize();
    let text = this.decoder.decode(bytes, { stream: true });
    if (this.form === "unknown") {
      text = text.trimStart();
      if (text) this.form = /^[{[<]/.test(text) ? "whole" : "events";
    }
    if (this.form === "whole") this.whole += text;
    else this.events.feed(text);
  }

  private endEvents(): void {
    // The last event may lack its blank line.
    if (!this.answered) this.events.feed("\n\n");
    if (!this.answered) throw broken("It ended with no finish reason.");
  }

  private addEvent(data: string): void {
    this.done ||= data.startsWith("[DONE]");
    if (this.done || data.trim() === "") return;
    const chunk = tryJson(data);
    if (chunk === undefined) throw broken(`It sent a chunk that is not JSON: ${data}`);
    const failure = failureIn(chunk);
    if (failure) throw failure;
    if (isJsonObject(chunk)) this.reply.add(chunk);
    this.done = this.reply.ended;
    this.checkSize();
  }

  private addWhole(text: string): void {
    const body = tryJson(text);
    if (body === undefined && !text.startsWith("<")) throw broken("Its JSON is not complete.");
    const failure = failureIn(body ?? null);
    if (failure) throw failure;
    if (!isJsonObject(body) || !this.reply.addWhole(body)) {
      const detail = `Its reply is not a model's, so check base_url and api: ${withoutMarkup(text)}`;
      throw new ModelFailure("model_error", detail);
    }
    this.checkSize();
  }

  private checkSize(): void {
    const { limits } = settings();
    if (this.reply.callCount > MOST_CALLS) {
      throw new ModelFailure("model_reply_too_large", `It makes more than ${MOST_CALLS} calls.`);
    }
    if (Math.max(this.reply.size, this.wireBytes / WIRE_FACTOR) > limits.payloadBytes) {
      throw new ModelFailure("model_reply_too_large", `It ${pastLimit(limits, "payloadBytes")}`);
    }
  }
}

function broken(detail: string): ModelFailure {
  return new ModelFailure("model_stream_broken", detail, { retry: true });
}

/** A body read to its end leaves the socket open for the next request. Nobody waits for that. */
async function release(reader: ReadableStreamDefaultReader<Uint8Array>): Promise<void> {
  const hangUp = (): void => void reader.cancel().catch(() => undefined);
  const timer = setTimeout(hangUp, LINGER_MS).unref();
  await reader.read().then(hangUp, hangUp);
  clearTimeout(timer);
}
