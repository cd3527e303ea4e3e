import { asText, type Json, type JsonObject, objectOf, textOf } from "@/lib/core/json";
import type { Assembler, RawCall, RawReply } from "../protocol/dialect";
import { objectsIn, tokensIn } from "../protocol/loose-json";
import { TextAssembler } from "../protocol/text-assembler";
import { isCall, passthroughOf } from "./blocks";

/** The fields of a delta, each of which continues the block's field of the same name. */
const GROWING_FIELDS = ["text", "thinking", "signature", "partial_json"];

/** Reads the events of the Messages API. */
export class BlockAssembler extends TextAssembler implements Assembler {
  callCount = 0;
  ended = false;
  private readonly blocks = new Map<Json | undefined, JsonObject>();
  private readonly counts = new Map<string, number>();

  add(event: JsonObject): void {
    switch (event.type) {
      case "message_start":
        return this.addUsage(objectOf(event.message).usage);
      case "content_block_start":
        return this.open(event.index, objectOf(event.content_block));
      case "content_block_delta":
        return this.extend(event.index, objectOf(event.delta));
      case "message_delta":
        this.finishReason = textOf(objectOf(event.delta).stop_reason) || this.finishReason;
        return this.addUsage(event.usage);
      case "message_stop":
        this.ended = true;
    }
  }

  addWhole(body: JsonObject): boolean {
    if (!Array.isArray(body.content)) return false;
    objectsIn(body.content).forEach((block, index) => this.open(index, block));
    this.finishReason = textOf(body.stop_reason) || null;
    this.addUsage(body.usage);
    return true;
  }

  finish(): RawReply {
    this.show(this.think.flush());
    const blocks = [...this.blocks.values()];
    return {
      text: this.text,
      refusal: "",
      calls: blocks.filter(isCall).map(rawCall),
      passthrough: passthroughOf(blocks),
      finishReason: this.finishReason,
      usage: this.counts.size > 0 ? this.usage() : null,
    };
  }

  private open(index: Json | undefined, block: JsonObject): void {
    this.blocks.set(index, block);
    this.size += JSON.stringify(block).length;
    if (isCall(block)) this.callCount += 1;
    if (block.type === "text") this.show(this.think.push(textOf(block.text)));
  }

  private extend(index: Json | undefined, delta: JsonObject): void {
    const block = this.blocks.get(index);
    if (!block) return;
    for (const field of GROWING_FIELDS) {
      const piece = textOf(delta[field]);
      if (piece) block[field] = textOf(block[field]) + piece;
      this.size += piece.length;
    }
    if (block.type === "text") this.show(this.think.push(textOf(delta.text)));
  }

  /** Counts are totals so far, and a later event may leave one out. */
  private addUsage(usage: Json | undefined): void {
    for (const [name, count] of Object.entries(objectOf(usage))) {
      if (typeof count === "number") this.counts.set(name, tokensIn(count));
    }
  }

  /** This API's `input_tokens` are only those that the cache had no part in. */
  private usage(): JsonObject {
    const count = (name: string): number => this.counts.get(name) ?? 0;
    const read = count("cache_read_input_tokens");
    const written = count("cache_creation_input_tokens");
    return {
      prompt_tokens: count("input_tokens") + read + written,
      completion_tokens: count("output_tokens"),
      prompt_tokens_details: { cached_tokens: read, cache_write_tokens: written },
    };
  }
}

function rawCall({ id, name, input, partial_json: streamed }: JsonObject): RawCall {
  return { id: textOf(id), name: textOf(name), arguments: asText(streamed ?? input ?? null) };
}
