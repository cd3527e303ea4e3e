import { StepError } from "@/lib/core/errors";
import { asText, type Json } from "@/lib/core/json";
import type { Scope } from "@/lib/core/node-context";

export function percentEncoded(value: Json): string {
  // By way of UTF-8, which replaces the half surrogates that encodeURIComponent throws on.
  return encodeURIComponent(Buffer.from(asText(value)).toString());
}

/**
 * Substitutes values into an address, so that none can turn `/users/{{ id }}` into the address of
 * something else. With `wholeStart`, a reference at the very start stands for a base address.
 */
export function fillUrl(template: string, scope: Scope, { wholeStart = false } = {}): string {
  const fill = (encode: (value: Json) => string): string =>
    scope.text(template, (value, before) =>
      wholeStart && before === "" ? asText(value) : encode(value),
    );
  const segmentsOf = (text: string): string[] => (text.split(/[?#]/)[0] ?? "").split("/");
  const filled = fill(percentEncoded);
  const outline = segmentsOf(fill(() => "{}"));
  for (const [index, segment] of segmentsOf(filled).entries()) {
    if (!outline[index]?.includes("{}") || !["", ".", ".."].includes(segment)) continue;
    const fault = segment === "" ? "empty" : `"${segment}"`;
    throw new StepError(
      "invalid_url",
      `A reference leaves a path segment of ${template} ${fault}.`,
    );
  }
  return filled;
}
