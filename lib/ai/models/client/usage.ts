import { type JsonObject, objectOf } from "@/lib/core/json";
import type { TokenUsage } from "@/lib/core/model";
import { hasPrices } from "@/lib/projects/connection-schema";
import type { ConnectionOptions } from "@/lib/projects/settings-views";
import { tokensIn } from "../protocol/loose-json";

/** What Anthropic bills for a token that it writes to its cache, as a share of the input price. */
const CACHE_WRITE_FACTOR = 1.25;

/** Counts and prices a reply's usage, which is in the terms of Chat Completions. */
export function toUsage(usage: JsonObject, options: ConnectionOptions): TokenUsage {
  const input = tokensIn(usage.prompt_tokens);
  // xAI bills reasoning as output, but counts it only in the total.
  const output = Math.max(tokensIn(usage.completion_tokens), tokensIn(usage.total_tokens) - input);
  const read = cachedTokensIn(usage);
  const { cache_write_tokens } = objectOf(usage.prompt_tokens_details);
  const written = Math.min(tokensIn(cache_write_tokens), input - read);
  const inputPrice = options.input_price_per_million ?? 0;
  const millionths =
    (input - read - written) * inputPrice +
    read * (options.cached_input_price_per_million ?? inputPrice) +
    written * (options.cache_write_price_per_million ?? inputPrice * CACHE_WRITE_FACTOR) +
    output * (options.output_price_per_million ?? 0);
  const cost = hasPrices(options) ? millionths / 1e6 : null;
  return { input_tokens: input, output_tokens: output, cost };
}

/** How many of the input tokens the server read from its cache. */
export function cachedTokensIn({ prompt_tokens, prompt_tokens_details }: JsonObject): number {
  return Math.min(tokensIn(objectOf(prompt_tokens_details).cached_tokens), tokensIn(prompt_tokens));
}
