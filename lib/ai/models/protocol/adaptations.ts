import type { JsonObject } from "@/lib/core/json";
import type { OutputFormat } from "./output-format";

/** A way of asking that some servers need and others do not. Their refusal tells which. */
export type Adaptation =
  | "max_completion_tokens"
  | "no_stream_options"
  | "no_encrypted_reasoning"
  | "placeholder_signatures"
  | "placeholder_reasoning"
  | "no_earlier_reasoning"
  | "plain_schemas"
  | "loose_output_schema"
  | "no_output_schema"
  | "no_output_format";

/** These are facts about the server. One awkward schema says nothing about the next request. */
export const LASTING_ADAPTATIONS: ReadonlySet<Adaptation> = new Set([
  "max_completion_tokens",
  "no_stream_options",
  "no_encrypted_reasoning",
  "placeholder_signatures",
  "placeholder_reasoning",
]);

const ABOUT_OUTPUT =
  /response.?(format|mime)|(text|output_config)\.format|json.?(object|mode)|structured.?output/i;
const ABOUT_SCHEMA = /schema|grammar|function_?declarations|\.parameters|\bstrict\b/i;
const BAD_SIGNATURE =
  /(invalid|corrupted)\W+(thought.)?signature|thinking\W+blocks.{0,100}cannot be modified|invalid_encrypted_content|could not be (verified|decrypted)/i;

/** The changes that a server's refusal of this body may ask for, the likeliest first. */
export function adaptationsFor(
  refusal: string,
  body: JsonObject,
  format: OutputFormat | null,
): Adaptation[] {
  if (body.max_tokens && refusal.includes("max_completion_tokens")) {
    return ["max_completion_tokens"];
  }
  if (body.stream_options && /stream_options|include_usage/.test(refusal)) {
    return ["no_stream_options"];
  }
  if (body.include && /encrypted.content.*(support|allow)|['"`]include['"`]/i.test(refusal)) {
    return ["no_encrypted_reasoning"];
  }
  if (/missing a .?thought_signature/.test(refusal)) return ["placeholder_signatures"];
  if (/reasoning_content.{0,100}(passed back|missing)/.test(refusal))
    return ["placeholder_reasoning"];
  if (BAD_SIGNATURE.test(refusal)) return ["no_earlier_reasoning"];
  const looser = format ? [stepDownFrom(format)] : [];
  if (format && ABOUT_OUTPUT.test(refusal)) return looser;
  if (!ABOUT_SCHEMA.test(refusal)) return [];
  return body.tools ? ["plain_schemas", ...looser] : looser;
}

function stepDownFrom(format: OutputFormat): Adaptation {
  if (format.type === "json_object") return "no_output_format";
  return format.strict ? "loose_output_schema" : "no_output_schema";
}
