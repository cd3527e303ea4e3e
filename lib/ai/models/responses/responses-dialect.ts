import { isJsonObject } from "@/lib/core/json";
import type { Dialect } from "../protocol/dialect";
import { imageUrlsOf } from "../protocol/images";
import { wireFunction } from "../protocol/tool-schemas";
import { EventAssembler } from "./event-assembler";
import { inputItems } from "./items";

/** OpenAI's Responses API, used without state: each request carries the whole conversation. */
export const responsesDialect: Dialect = {
  forbidTools: "none",
  assembler: (onText) => new EventAssembler(onText),
  fields(request, options, { adaptations, format }) {
    const { messages, tools } = request;
    // Left to itself, this API makes a tool strict, and its optional arguments required.
    const functions = tools.map((tool) => ({
      type: "function",
      parameters: null,
      ...wireFunction(tool, adaptations.has("plain_schemas")),
      strict: false,
    }));
    const text = options.extra_body?.text;
    return {
      model: options.model,
      input: messages.flatMap((message) => inputItems(message, imageUrlsOf(message, request))),
      tools: tools.length > 0 ? functions : null,
      stream: true,
      store: false,
      include: adaptations.has("no_encrypted_reasoning") ? null : ["reasoning.encrypted_content"],
      temperature: options.temperature,
      max_output_tokens: options.max_tokens,
      ...options.extra_body,
      ...(format && { text: { ...(isJsonObject(text) && text), format } }),
    };
  },
};
