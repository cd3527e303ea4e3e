// Turns a script's chunks of Chat Completions into the events of Anthropic's Messages API.
import { signatureOf, type AnthropicBody, type Block } from "./model-server-anthropic";
import type { Chunk, Chunks, Delta } from "./model-server-events";

const STOP_REASONS: Record<string, string> = {
  stop: "end_turn",
  tool_calls: "tool_use",
  length: "max_tokens",
  content_filter: "refusal",
};

/** Text, and objects that are not chunks, go as they are. Without a finish reason, the events just stop. */
export async function* blockEventsOf(
  chunks: Chunks,
  body: AnthropicBody,
): AsyncIterable<object | string> {
  const blocks = new Blocks(body);
  let finish: string | null = null;
  let usage: Chunk["usage"];
  yield { type: "message_start", message: { content: [], usage: { output_tokens: 1 } } };
  yield { type: "ping" };
  for await (const item of chunks) {
    const { choices, usage: counts }: Chunk = typeof item === "string" ? {} : item;
    if (!choices) yield item;
    usage = counts ?? usage;
    if (!choices?.[0]) continue;
    yield* blocks.add(choices[0].delta);
    finish = choices[0].finish_reason ?? finish;
  }
  if (finish === null) return;
  yield* blocks.close();
  const delta = { stop_reason: STOP_REASONS[finish] ?? finish };
  yield { type: "message_delta", delta, usage: usage && usageOf(usage) };
  yield { type: "message_stop" };
}

function usageOf(usage: NonNullable<Chunk["usage"]>): object {
  const { cached_tokens = 0, cache_write_tokens = 0 } = usage.prompt_tokens_details ?? {};
  return {
    input_tokens: usage.prompt_tokens - cached_tokens - cache_write_tokens,
    cache_read_input_tokens: cached_tokens,
    cache_creation_input_tokens: cache_write_tokens,
    output_tokens: usage.completion_tokens,
  };
}

class Blocks {
  private index = -1;
  private type = "";
  private thinking = "";

  constructor(private readonly body: AnthropicBody) {}

  *add({ reasoning_content: thinking, content: text, tool_calls = [] }: Delta): Iterable<object> {
    if (thinking) {
      yield* this.open({ type: "thinking", thinking: "", signature: "" });
      this.thinking += thinking;
      yield this.delta({ type: "thinking_delta", thinking });
    }
    if (text) {
      yield* this.open({ type: "text", text: "" });
      yield this.delta({ type: "text_delta", text });
    }
    for (const { id, function: called } of tool_calls) {
      if (called.name) yield* this.close();
      yield* this.open({ type: "tool_use", id, name: called.name, input: {} });
      yield this.delta({ type: "input_json_delta", partial_json: called.arguments ?? "" });
    }
  }

  *close(): Iterable<object> {
    if (this.type === "thinking") {
      const signature = signatureOf(this.thinking, this.body, this.body.messages.length);
      yield this.delta({ type: "signature_delta", signature });
    }
    if (this.type) yield { type: "content_block_stop", index: this.index };
    this.type = this.thinking = "";
  }

  private *open(block: Block): Iterable<object> {
    if (block.type === this.type) return;
    yield* this.close();
    this.type = block.type;
    yield { type: "content_block_start", index: ++this.index, content_block: block };
  }

  private delta(delta: object): object {
    return { type: "content_block_delta", index: this.index, delta };
  }
}
