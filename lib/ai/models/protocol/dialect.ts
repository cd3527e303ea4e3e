import type { Json, JsonObject } from "@/lib/core/json";
import type { ModelRequest } from "@/lib/core/model";
import type { ConnectionOptions } from "@/lib/projects/settings-views";
import type { Adaptation } from "./adaptations";
import type { OutputFormat } from "./output-format";

/** All that differs between the APIs that model servers speak. */
export interface Dialect {
  /** The `tool_choice` that allows no call. */
  forbidTools: Json;
  /** The fields of a request. Those that are null are not sent. */
  fields(request: ModelRequest, options: ConnectionOptions, shaping: Shaping): JsonObject;
  assembler(onText: (text: string) => void): Assembler;
}

export interface Shaping {
  adaptations: ReadonlySet<Adaptation>;
  format: OutputFormat | null;
}

/** Builds one reply from the chunks of a stream, or from one whole body. */
export interface Assembler {
  /** Characters of text, reasoning and arguments so far. */
  readonly size: number;
  readonly callCount: number;
  readonly finishReason: string | null;
  /** Nothing is still to come, not even the usage. */
  readonly ended: boolean;
  add(chunk: JsonObject): void;
  /** False if the body is not a reply of this API. */
  addWhole(body: JsonObject): boolean;
  finish(): RawReply;
}

export interface RawCall {
  id: string;
  name: string;
  arguments: string;
  extraContent?: Json;
}

/** What a server said, before any judgement of it, in the terms of Chat Completions. */
export interface RawReply {
  text: string;
  refusal: string;
  calls: RawCall[];
  passthrough: JsonObject;
  finishReason: string | null;
  usage: JsonObject | null;
}

/** Where a message's `passthrough` keeps the items of the Responses API. */
export const RESPONSE_ITEMS = "response_items";
/** Where it keeps the blocks of the Messages API. */
export const CONTENT_BLOCKS = "content_blocks";
