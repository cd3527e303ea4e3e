// Turns a script's chunks of Chat Completions into the events of the Responses API.
import { randomBytes } from "node:crypto";
import { sealOf, type ResponseItem, type ResponsesBody } from "./model-server-responses";

export interface Delta {
  content?: string;
  refusal?: string;
  reasoning_content?: string;
  tool_calls?: { id?: string; function: { name?: string; arguments?: string } }[];
}

export interface Chunk {
  choices?: { delta: Delta; finish_reason: string | null }[];
  usage?: {
    prompt_tokens: number;
    completion_tokens: number;
    prompt_tokens_details?: { cached_tokens?: number; cache_write_tokens?: number };
  };
}

export type Chunks = Iterable<object | string> | AsyncIterable<object | string>;

const INCOMPLETE: Record<string, string> = {
  length: "max_output_tokens",
  content_filter: "content_filter",
};

/** Text, and objects that are not chunks, go as they are. Without a finish reason, the events just stop. */
export async function* eventsOf(
  chunks: Chunks,
  body: ResponsesBody,
): AsyncIterable<object | string> {
  const output = new Output(body.include?.includes("reasoning.encrypted_content") ?? false);
  let finish: string | null = null;
  let usage: object | undefined;
  yield { type: "response.created", response: { status: "in_progress", error: null, output: [] } };
  for await (const item of chunks) {
    const { choices, usage: counts }: Chunk = typeof item === "string" ? {} : item;
    if (!choices) yield item;
    if (counts) {
      usage = {
        input_tokens: counts.prompt_tokens,
        input_tokens_details: counts.prompt_tokens_details,
        output_tokens: counts.completion_tokens,
      };
    }
    if (!choices?.[0]) continue;
    yield* output.add(choices[0].delta);
    finish = choices[0].finish_reason ?? finish;
  }
  if (finish === null) return;
  yield* output.close();
  const reason = INCOMPLETE[finish];
  const status = reason ? "incomplete" : "completed";
  const response = {
    status,
    error: null,
    output: output.items,
    usage,
    incomplete_details: reason ? { reason } : null,
  };
  yield { type: `response.${status}`, response };
}

class Output {
  readonly items: ResponseItem[] = [];
  private text = "";
  private kind = "";

  constructor(private readonly sealsReasoning: boolean) {}

  *add({
    reasoning_content: reasoning,
    content,
    refusal,
    tool_calls: calls = [],
  }: Delta): Iterable<object> {
    const message = { type: "message", role: "assistant", content: [] };
    if (reasoning)
      yield* this.write("reasoning_summary_text", reasoning, { type: "reasoning", summary: [] });
    if (content) yield* this.write("output_text", content, message);
    if (refusal) yield* this.write("refusal", refusal, message);
    for (const {
      id,
      function: { name, arguments: text = "" },
    } of calls) {
      if (name) yield* this.close();
      const call = { type: "function_call", call_id: id, name, arguments: "" };
      yield* this.write("function_call_arguments", text, call);
    }
  }

  *close(): Iterable<object> {
    const { kind, text } = this;
    const item = this.items.at(-1);
    if (!item || !kind) return;
    if (kind === "function_call_arguments") item.arguments = text;
    else if (kind === "output_text") item.content = [{ type: kind, text }];
    else if (kind === "refusal") Object.assign(item, { content: [{ type: kind, refusal: text }] });
    else item.summary = [{ type: "summary_text", text }];
    if (item.summary && this.sealsReasoning)
      item.encrypted_content = sealOf(item.id!, item.summary);
    yield { type: "response.output_item.done", output_index: this.items.length - 1, item };
    this.kind = this.text = "";
  }

  private *write(kind: string, delta: string, opening: ResponseItem): Iterable<object> {
    if (kind !== this.kind) {
      yield* this.close();
      // The id tells the server, which keeps nothing, which reasoning the item belongs to.
      const reasoning = this.items.find(({ type }) => type === "reasoning");
      const id = randomBytes(4).toString("hex") + (reasoning ? `_after_${reasoning.id}` : "");
      const item = { id, ...opening };
      yield { type: "response.output_item.added", output_index: this.items.push(item) - 1, item };
    }
    this.kind = kind;
    this.text += delta;
    yield { type: `response.${kind}.delta`, output_index: this.items.length - 1, delta };
  }
}
