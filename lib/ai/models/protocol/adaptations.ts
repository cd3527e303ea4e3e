import type { JsonObject } from "@/lib/core/json";
import type { OutputFormat } from "./output-format";

/** A way of asking that some servers need and others do not. Their refusal tells which. */
export type Adaptation =
  | "max_completion_tokens"
  | "no_stream_options"
  | "no_encrypted_reasoning"
  | "plain_schemas"
  | "loose_output_schema"
  | "no_output_schema"
  | "no_output_format";

/** These are facts about the server. One awkward schema says nothing about the next request. */
export const LASTING_ADAPTATIONS: ReadonlySet<Adaptation> = new Set([
  "max_completion_tokens",
  "no_stream_options",
  "no_encrypted_reasoning",
]);

const ABOUT_OUTPUT = /response.?format|text\.format|json.?(object|mode)|structured.?output/i;
const ABOUT_SCHEMA = /schema|grammar|function_?declarations|\.parameters|\bstrict\b/i;

/** The change that a server's refusal of this body asks for, if it asks for one. */
export function adaptationFor(
  refusal: string,
  body: JsonObject,
  format: OutputFormat | null,
): Adaptation | null {
  if (body.max_tokens && refusal.includes("max_completion_tokens")) return "max_completion_tokens";
  if (body.stream_options && /stream_options|include_usage/.test(refusal)) {
    return "no_stream_options";
  }
  if (body.include && /encrypted.content.*(support|allow)|['"`]include['"`]/i.test(refusal)) {
    return "no_encrypted_reasoning";
  }
  if (format && ABOUT_OUTPUT.test(refusal)) return stepDownFrom(format);
  if (!ABOUT_SCHEMA.test(refusal)) return null;
  return body.tools ? "plain_schemas" : format && stepDownFrom(format);
}

function stepDownFrom(format: OutputFormat): Adaptation {
  if (format.type === "json_object") return "no_output_format";
  return format.strict ? "loose_output_schema" : "no_output_schema";
}
