import type { Warning } from "./errors";
import type { FileValue } from "./file";
import type { Json, JsonObject } from "./json";

export interface ToolSpec {
  name: string;
  description: string;
  /** JSON Schema for an object. */
  parameters: JsonObject;
}

export interface ToolCall {
  /** Never empty, and distinct within the conversation. */
  id: string;
  name: string;
  /** `{}` when the call is `unusable`. */
  arguments: JsonObject;
  /** Why the call must not run: its arguments were not a JSON object, or were cut off. */
  unusable?: string;
  /** Opaque fields that the server wants back unchanged. */
  passthrough?: JsonObject;
}

export interface AssistantMessage {
  role: "assistant";
  content: string;
  tool_calls: ToolCall[];
  /** Its text stopped at the limit on a reply's length. */
  cut?: true;
  /** Opaque fields that the server wants back unchanged, such as its reasoning. */
  passthrough?: JsonObject;
  /** Stands for the model that wrote those fields, and those of the calls. No other is sent them. */
  author?: string;
}

export interface ToolMessage {
  role: "tool";
  tool_call_id: string;
  /** Fenced JSON when a child ran (its output, or `{ error }`); plain text for a refused call. */
  content: string;
  failed: boolean;
  /** What `content` fences. A dialogue moves it to the request's `facts`, so it is never stored. */
  value?: Json;
}

export interface PromptMessage {
  role: "system" | "user";
  content: string;
  /** On a user's message. Their bytes are in the request's `imageUrls`, and are never recorded. */
  images?: FileValue[];
}

export type ModelMessage = (PromptMessage | AssistantMessage | ToolMessage) & {
  /** It is from an earlier turn of the conversation. */
  earlier?: true;
};

export type ModelPurpose = "turn" | "output" | "routing" | "summary" | "memory";

export interface CallResult {
  call: ToolCall;
  /** Text if the call was refused, or if its result was cut. */
  value: Json;
  failed: boolean;
}

export interface AttachedFile {
  file: FileValue;
  /** Of a document, as much as a model is given. Else empty. */
  text: string;
  /** Why it cannot be read, if it cannot. */
  error: string | null;
}

export interface AttachedTable {
  name: string;
  /** The tool that queries it. */
  tool: string;
  file: FileValue;
  columns: { name: string; type: string }[];
}

/** What a request's messages say, as data for the offline planner. It is never sent or stored. */
export interface RequestFacts {
  /** What is asked: words, or the fields of a structured input. */
  request: Json;
  /** The workflows and MCP tools of the step, even when this request offers none. */
  capabilities?: (ToolSpec & { examples?: string[] })[];
  /** Oldest first. They are read on demand, as only the planner needs them. */
  readFiles?: () => Promise<AttachedFile[]>;
  tables?: AttachedTable[];
  /** The tool that searches documents, if the step has it. */
  knowledgeTool?: string;
  /** Likewise, the one that reports a missing capability. */
  gapTool?: string;
  /** Of every call so far, also of those that a summary has replaced. */
  results?: CallResult[];
  /** The prose answer, once the declared outputs are asked for. */
  answer?: string;
  /** What a worker may read of its team's memory. */
  teamMemory?: JsonObject;
  /** A Supervisor's workers that have not had a turn, in order, and then the target that ends it. */
  unvisited?: string[];
}

export interface ModelRequest {
  purpose: ModelPurpose;
  messages: ModelMessage[];
  /** Empty to force an answer. */
  tools: ToolSpec[];
  /** When `tools` is empty, those that earlier requests offered. They must not be called. */
  withdrawnTools?: ToolSpec[];
  /**
   * Asks for JSON of this schema, as far as the connection can. The messages ask for it too, and
   * the reply is always checked afterwards. Null in an optional field means that it is absent.
   */
  output?: { name: string; schema: JsonObject };
  /** A `data:` URL for each image of the messages, by its id. An image without one is not sent. */
  imageUrls?: ReadonlyMap<string, string>;
  facts?: RequestFacts;
}

export interface TokenUsage {
  input_tokens: number;
  output_tokens: number;
  /** Null when the connection has no prices. */
  cost: number | null;
}

/** Plain JSON: it is checkpointed. */
export interface ModelReply {
  message: AssistantMessage;
  usage: TokenUsage;
  /** How many of the input tokens were read from the server's cache, if any were. */
  cached_tokens?: number;
  warnings: Warning[];
  /** The fallback that answered, and the failure before it. That is null once it has taken over. */
  fallback?: { model: ModelChoice; cause: string | null };
}

/** Hears a reply as it arrives. `text` replaces all from `offset` on, so 0 starts again. */
export type TextListener = (text: string, offset: number) => void;

export interface Model {
  /** Throws a `StepError` when the model cannot answer, and `signal.reason` when aborted. */
  complete(
    request: ModelRequest,
    options: { signal: AbortSignal; onText?: TextListener },
  ): Promise<ModelReply>;
}

/** Which model a step uses. Holds no secret: it is checkpointed and shown. */
export interface ModelChoice {
  /** Null for the connection made of the `OPENAI_` variables. */
  connection_id: string | null;
  connection_name: string;
  model: string;
  /** The offline planner, which is not a language model. */
  offline: boolean;
  /** False when the connection's `structured_output` is `none`. */
  structured_output: boolean;
}
