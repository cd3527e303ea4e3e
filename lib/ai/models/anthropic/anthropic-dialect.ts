import { type Json, type JsonObject, objectOf } from "@/lib/core/json";
import { ANTHROPIC_MAX_TOKENS } from "@/lib/projects/connection-schema";
import type { Dialect } from "../protocol/dialect";
import { rewrite, wireFunction } from "../protocol/tool-schemas";
import { BlockAssembler } from "./block-assembler";
import { textBlocks, wireMessages } from "./blocks";

const NO_ARGUMENTS = { type: "object", properties: {} };
/** An output schema may have no bounds, and only some patterns. */
const OUTPUT_KEYWORDS = new Set(
  "type title description properties required additionalProperties items anyOf enum const format".split(
    " ",
  ),
);

/** Anthropic's Messages API. */
export const anthropicDialect: Dialect = {
  forbidTools: { type: "none" },
  assembler: (onText) => new BlockAssembler(onText),
  fields(request, options, { adaptations, format }) {
    const tools = request.tools.map((tool) => {
      const { parameters, ...named } = wireFunction(tool, adaptations.has("plain_schemas"));
      return { ...named, input_schema: parameters ?? NO_ARGUMENTS };
    });
    const system = request.messages
      .filter(({ role }) => role === "system")
      .flatMap(({ content }) => textBlocks(content));
    const messages = wireMessages(request);
    const last = messages.at(-1);
    // Writing to the cache costs extra, which pays only if the conversation may go on.
    if (last && (tools.length > 0 || request.purpose === "routing")) {
      last.content = cached(last.content);
    }
    // This API has neither loose schemas nor a JSON mode.
    const schema = format?.type === "json_schema" && format.strict ? format.schema : null;
    return {
      model: options.model,
      max_tokens: options.max_tokens ?? ANTHROPIC_MAX_TOKENS,
      // Each has its own mark, as the tools are the same for all users and the prompt may not be.
      tools: tools.length > 0 ? cached(tools) : null,
      system: system.length > 0 ? cached(system) : null,
      messages,
      stream: true,
      temperature: options.temperature,
      ...options.extra_body,
      ...(schema && { output_config: outputConfig(schema, options.extra_body?.output_config) }),
    };
  },
};

/** Asks the server to cache the request up to the last of these. */
function cached(blocks: JsonObject[]): JsonObject[] {
  return blocks.with(-1, { ...blocks.at(-1), cache_control: { type: "ephemeral" } });
}

function outputConfig(schema: JsonObject, configured: Json | undefined): JsonObject {
  const accepted = rewrite(schema, (keyword) => OUTPUT_KEYWORDS.has(keyword));
  return { ...objectOf(configured), format: { type: "json_schema", schema: accepted } };
}
