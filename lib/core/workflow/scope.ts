import { StepError } from "../errors";
import { asText, isJsonObject, own, type Json, type JsonObject } from "../json";
import { pastLimit, type Limits } from "../limits";
import type { Scope } from "../node-context";
import { childSchema } from "./input-schema";
import {
  parseExpression,
  parseTemplate,
  type Expression,
  type Reference,
  type Template,
} from "./reference";

export interface ScopeSources {
  /** The value of a root, or undefined if there is none, as for a node that was skipped. */
  root: (name: string) => Json | undefined;
  /** The Start schema, for the roots that hold the run's input. */
  schemaOf: (name: string) => JsonObject | undefined;
  limits: Limits;
}

export function createScope(sources: ScopeSources): Scope {
  function find(expression: Expression): Json | undefined {
    let found: null | undefined;
    for (const alternative of expression) {
      const value = "literal" in alternative ? alternative.literal : follow(alternative, sources);
      if (value === null) found = null;
      else if (value !== undefined) return value;
    }
    return found;
  }

  function read(expression: Expression): Json {
    const value = find(expression);
    if (value === undefined) throw foundNothing(expression, sources);
    return value;
  }

  function join(parts: Template, encode: (value: Json, before: string) => string): string {
    let text = "";
    for (const part of parts) {
      text += typeof part === "string" ? part : encode(read(part), text);
      if (text.length > sources.limits.payloadBytes) {
        throw new StepError(
          "limit_exceeded",
          `A text ${pastLimit(sources.limits, "payloadBytes")}`,
        );
      }
    }
    return text;
  }

  function value(template: Json): Json {
    if (Array.isArray(template)) return template.map(value);
    if (isJsonObject(template)) {
      return Object.fromEntries(Object.entries(template).map(([key, item]) => [key, value(item)]));
    }
    if (typeof template !== "string") return template;
    const parts = parseTemplate(template);
    const [only] = parts;
    return parts.length === 1 && Array.isArray(only) ? read(only) : join(parts, asText);
  }

  return {
    value: (template, roots) =>
      roots ? withRoots(sources, roots).value(template) : value(template),
    text: (template, encode = asText) => join(parseTemplate(template), encode),
    read: (reference) => read(parseExpression(reference)),
    find: (reference) => find(parseExpression(reference)),
  };
}

function withRoots({ root, schemaOf, limits }: ScopeSources, roots: JsonObject): Scope {
  return createScope({
    root: (name) => (Object.hasOwn(roots, name) ? roots[name] : root(name)),
    schemaOf: (name) => (Object.hasOwn(roots, name) ? undefined : schemaOf(name)),
    limits,
  });
}

export function child(value: Json | undefined, key: string | number): Json | undefined {
  if (Array.isArray(value)) return typeof key === "number" ? value[key] : undefined;
  return isJsonObject(value) ? own(value, String(key)) : undefined;
}

function follow({ root, path }: Reference, sources: ScopeSources): Json | undefined {
  let value = sources.root(root);
  let schema = sources.schemaOf(root);
  for (const key of path) {
    const holder = value;
    value = child(holder, key);
    schema = schema && childSchema(schema, key);
    // The input has been validated, so a declared field that is not there was optional.
    if (value === undefined && schema && isJsonObject(holder)) return null;
  }
  return value;
}

function foundNothing(expression: Expression, sources: ScopeSources): StepError {
  const references = expression.filter((it) => "root" in it);
  const written = references.map((it) => it.text).join(" ?? ");
  const why = references.map((it) => whyNothing(it, sources)).join(" ");
  return new StepError("reference_not_found", `The reference ${written} finds nothing. ${why}`);
}

function whyNothing({ root, path }: Reference, sources: ScopeSources): string {
  let value = sources.root(root);
  if (value === undefined) return `The node "${root}" was skipped.`;
  let place = root;
  for (const key of path) {
    const next = child(value, key);
    if (next === undefined) break;
    value = next;
    place += typeof key === "number" ? `[${key}]` : `.${key}`;
  }
  if (Array.isArray(value)) return `${place} is a list of ${value.length}.`;
  if (!isJsonObject(value)) return `${place} is ${value === null ? "null" : `a ${typeof value}`}.`;
  const keys = Object.keys(value)
    .slice(0, 20)
    .map((key) => key.slice(0, 60));
  return keys.length > 0 ? `${place} has: ${keys.join(", ")}.` : `${place} is empty.`;
}
