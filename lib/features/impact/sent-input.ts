// What a calling node sends, as far as its document tells, checked against what the callee takes.
import type { Problem } from "@/lib/core/errors";
import { isJsonObject, own, type Json, type JsonObject } from "@/lib/core/json";
import { fieldNames, originOf, type Shape } from "@/lib/core/shape";
import type { Graph } from "@/lib/core/workflow/graph";
import { childSchema, propertiesOf } from "@/lib/core/workflow/input-schema";
import { parseTemplate, type Expression } from "@/lib/core/workflow/reference";
import { validateInput } from "@/lib/core/workflow/validate-input";

interface Sample {
  /** With a placeholder for each value that only a run knows. */
  input: JsonObject;
  /** By dotted path: whether the placeholder has the value's type. */
  placeholders: Map<string, boolean>;
}

const SOME_TEXT = "text";
/** A number may be whole, so 1 stands for both kinds. */
const OF_TYPE: JsonObject = { string: SOME_TEXT, integer: 1, number: 1, boolean: true };
/** Faults of a list or an object that no value inside it could mend. */
const OF_OUTLINE = ["type", "minItems", "maxItems", "additionalProperties"];

/** Why an input of this shape fits `old` and not `next`, in sentences. */
export function newInputFaults(
  sent: Shape,
  caller: Graph,
  old: Graph | null,
  next: Graph,
): string[] {
  const sample = sampleOf(sent, caller);
  if (!sample) return [];
  const known = new Set(old ? faultsOf(sample, old) : []);
  const dropped = Object.keys(sample.input)
    .filter((name) => old && declares(old, name) && !declares(next, name) && !binds(next, name))
    .filter(() => next.inputSchema.additionalProperties !== false)
    .map((name) => `${name} is no longer one of its fields.`);
  return faultsOf(sample, next)
    .filter((fault) => !known.has(fault))
    .concat(dropped);
}

function declares({ inputSchema }: Graph, name: string): boolean {
  return Object.hasOwn(propertiesOf(inputSchema), name);
}

function binds({ bindings }: Graph, name: string): boolean {
  return Object.hasOwn(bindings?.sources ?? {}, name);
}

function faultsOf({ input, placeholders }: Sample, callee: Graph): string[] {
  const bound = Object.keys(input).filter((name) => binds(callee, name));
  if (bound.length > 0)
    return bound.map((name) => `${name} comes from the caller's identity, and may not be sent.`);
  const checked = validateInput(callee.inputSchema, input);
  if (checked.ok) return [];
  // Such as `anyOf`: it may have failed for a placeholder, and then so may all that is reported below it.
  const doubted = checked.problems
    .filter(({ code }) => !OF_OUTLINE.includes(code))
    .map(({ path }) => path)
    .filter((path) => [...placeholders.keys()].some((it) => it !== path && isWithin(it, path)));
  const isCertain = ({ code, path }: Problem): boolean => {
    if (doubted.some((it) => isWithin(path, it))) return false;
    const isTyped = placeholders.get(path);
    if (isTyped === undefined || code === "additionalProperties") return true;
    const isChoice = checked.problems.some((it) => it.path === path && it.code.endsWith("Of"));
    return isTyped && code === "type" && !isChoice;
  };
  return checked.problems.filter(isCertain).map(({ message }) => message);
}

function isWithin(path: string, holder: string): boolean {
  return holder === "" || path === holder || path.startsWith(`${holder}.`);
}

/** Null if not even the names of the fields are known. */
function sampleOf(sent: Shape, caller: Graph): Sample | null {
  const placeholders = new Map<string, boolean>();
  function placeholder(path: string[], typed: Json | undefined): Json {
    placeholders.set(path.join("."), typed !== undefined);
    return typed ?? SOME_TEXT;
  }
  function fill(value: Json, path: string[]): Json {
    if (Array.isArray(value)) return value.map((it, index) => fill(it, [...path, String(index)]));
    if (isJsonObject(value))
      return Object.fromEntries(
        Object.entries(value).map(([key, it]) => [key, fill(it, [...path, key])]),
      );
    if (typeof value !== "string") return value;
    const parts = parseTemplate(value);
    if (parts.every((part) => typeof part === "string")) return parts.join("");
    const [only] = parts;
    return placeholder(
      path,
      parts.length === 1 && Array.isArray(only) ? typedAs(only, caller) : SOME_TEXT,
    );
  }

  const origin = originOf(sent);
  if (isJsonObject(origin) && "template" in origin) {
    const input = fill(origin.template, []);
    return isJsonObject(input) ? { input, placeholders } : null;
  }
  const fields = fieldNames(sent)?.map((name) => [
    name,
    placeholder([name], exampleOf(childSchema(sent, name))),
  ]);
  return fields ? { input: Object.fromEntries(fields) as JsonObject, placeholders } : null;
}

/** A value of the expression's type, if it is one of the caller's own plain input fields. */
function typedAs([reference, ...others]: Expression, caller: Graph): Json | undefined {
  if (!reference || !("root" in reference) || others.length > 0) return undefined;
  if (reference.root !== "input" && reference.root !== caller.start.id) return undefined;
  let schema: JsonObject | undefined = caller.bindings?.schema ?? caller.inputSchema;
  for (const key of reference.path) schema = schema && childSchema(schema, key);
  return exampleOf(schema);
}

function exampleOf(schema: JsonObject | undefined): Json | undefined {
  return typeof schema?.type === "string" ? own(OF_TYPE, schema.type) : undefined;
}
