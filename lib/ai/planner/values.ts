import { LRUCache } from "lru-cache";
import { RE2JS } from "re2js";
import type { Json } from "@/lib/core/json";
import type { Mention } from "./mentions";
import { typeOf, type Parameter } from "./parameters";
import type { Token } from "./tokens";
import { stem, wordSet, wordsOf } from "./words";

const NEGATIONS = wordSet("no not without non never exclude excluding");
const patterns = new LRUCache<string, RE2JS | false>({ max: 500 });

/** The mention as a value of the parameter, or undefined if its schema would refuse it. */
export function valueOf(mention: Mention, parameter: Parameter): Json | undefined {
  const value = mention.tokens[0]?.value;
  if (parameter.kind === "number") {
    if (typeof value !== "number") return undefined;
    const isPercent = /^(%|percent)$/.test(mention.after[0]?.lower ?? "");
    const asFraction = isPercent && wantsFraction(parameter);
    return checkedNumber(asFraction ? Number((value / 100).toPrecision(15)) : value, parameter);
  }
  if (mention.kind === "date") {
    return value && parameter.schema.format === "date-time" ? `${value}T00:00:00Z` : value;
  }
  const isProper = parameter.kind === "place" || parameter.kind === "person";
  const text = isProper && mention.kind === "phrase" ? capitalise(mention.text) : mention.text;
  return checkedText(text, parameter);
}

/** A value that the request gives to the parameter by name, as `key: value` or in JSON. */
export function givenValue(given: Json, parameter: Parameter): Json | undefined {
  if (parameter.isList) {
    const items = typeof given === "string" ? given.split(/,|\band\b/) : [given].flat();
    const values = items.map((item) => givenValue(item, { ...parameter, isList: false }));
    return values.every((value) => value !== undefined) ? values : undefined;
  }
  if (typeof given === "object") return parameter.kind === "object" ? given : undefined;
  const text = String(given).trim();
  const lower = text.toLowerCase();
  switch (parameter.kind) {
    case "choice":
      return parameter.choices.find((choice) => String(choice).toLowerCase() === lower);
    case "number":
      return text ? checkedNumber(Number(text), parameter) : undefined;
    case "boolean":
      return /^(true|yes|on|false|no|off)$/.test(lower) ? /^(true|yes|on)$/.test(lower) : undefined;
    case "object":
      return undefined;
    default:
      return text ? checkedText(text, parameter) : undefined;
  }
}

/** The parameter's choices that the tokens name, in the order in which they do. */
export function choicesIn(tokens: Token[], parameter: Parameter): Json[] {
  const found = parameter.choices.flatMap((choice) => {
    const stems = wordsOf(String(choice)).map(stem);
    const whole = String(choice).toLowerCase();
    const start = tokens.findIndex((token, position) => {
      if (isNegated(tokens, position)) return false;
      if (token.lower === whole)
        return token.kind !== "word" || token.topical || token.text === choice;
      if (/\d/.test(whole) || !token.topical || stems.length === 0) return false;
      const following = tokens.slice(position, position + 2 * stems.length);
      const words = following.filter((word) => word.kind !== "mark");
      return stems.every((term, offset) => words[offset]?.stem === term);
    });
    return start < 0 ? [] : [{ choice, start, length: stems.length }];
  });
  found.sort((first, second) => first.start - second.start || second.length - first.length);
  const longest = found.filter(({ start }, position) => start !== found[position - 1]?.start);
  return longest.map(({ choice }) => choice);
}

/** True where the tokens name the flag, false where they deny it. */
export function flagIn(tokens: Token[], parameter: Parameter): boolean | undefined {
  const terms = [...parameter.nameTerms].filter((term) => term !== "includ");
  const positions = terms.map((term) => tokens.findIndex((token) => token.stem === term));
  if (terms.length === 0 || positions.includes(-1)) return undefined;
  return !isNegated(tokens, Math.min(...positions));
}

/** Whether the text fits the parameter's pattern; undefined when it has none that can be run. */
export function fitsPattern(text: string, { schema: { pattern } }: Parameter): boolean | undefined {
  if (typeof pattern !== "string") return undefined;
  const compiled = patterns.get(pattern) ?? compile(pattern);
  patterns.set(pattern, compiled);
  return compiled ? compiled.matcher(text).find() : undefined;
}

/** A builder wrote the pattern, so it runs on an engine that cannot backtrack. */
function compile(pattern: string): RE2JS | false {
  try {
    return RE2JS.compile(pattern);
  } catch {
    return false;
  }
}

function isNegated(tokens: Token[], position: number): boolean {
  const before = tokens.slice(Math.max(0, position - 2), position);
  return before.some((token) => NEGATIONS.has(token.lower));
}

function wantsFraction({ name, description, schema }: Parameter): boolean {
  if (typeof schema.maximum === "number") return schema.maximum <= 1;
  if (/decimal|fraction|0 (and|to) 1\b/i.test(description)) return true;
  return typeOf(schema) !== "integer" && !/percent|pct|%/i.test(`${name} ${description}`);
}

function checkedNumber(value: number, { schema }: Parameter): number | undefined {
  if (!Number.isFinite(value)) return undefined;
  if (typeOf(schema) === "integer" && !Number.isSafeInteger(value)) return undefined;
  if (typeof schema.minimum === "number" && value < schema.minimum) return undefined;
  return typeof schema.maximum === "number" && value > schema.maximum ? undefined : value;
}

function checkedText(text: string, parameter: Parameter): string | undefined {
  const { maxLength, format } = parameter.schema;
  if (String(format).startsWith("date") && !/^\d{4}-\d\d-\d\d/.test(text)) return undefined;
  if (typeof maxLength === "number" && text.length > maxLength) return undefined;
  return [text, text.toUpperCase()].find((form) => fitsPattern(form, parameter) !== false);
}

function capitalise(text: string): string {
  return text.replace(/(?<![\p{L}\p{M}'’])\p{Ll}/gu, (letter) => letter.toUpperCase());
}
