import { asText } from "../json";
import type { Scope } from "../node-context";

/** The author's text and the values of its references by turns, so that no value is read as markup. */
export function partsOf(template: string, scope: Scope): string[] {
  const parts: string[] = [];
  let end = 0;
  const whole = scope.text(template, (value, before) => {
    const text = asText(value);
    parts.push(before.slice(end), text);
    end = before.length + text.length;
    return text;
  });
  return [...parts, whole.slice(end)];
}
