// What a calling node sends, as far as its document tells, checked against what the callee takes.
import type { Problem } from "@/lib/core/errors";
import { isJsonObject, own, type Json, type JsonObject } from "@/lib/core/json";
import type { Graph, GraphNode } from "@/lib/core/workflow/graph";
import { childSchema, propertiesOf } from "@/lib/core/workflow/input-schema";
import { parseTemplate, type Expression } from "@/lib/core/workflow/reference";
import { validateInput } from "@/lib/core/workflow/validate-input";
import type { ForEachConfig } from "@/lib/nodes/for-each/definition";
import type { SubWorkflowConfig } from "@/lib/nodes/sub-workflow/definition";

interface Sample {
  /** With a stand-in for each value that only a run knows. */
  input: JsonObject;
  /** By dotted path: whether the stand-in has the value's type. */
  standIns: Map<string, boolean>;
}

const SOME_TEXT = "text";
/** A number may be whole, so 1 stands for both kinds. */
const OF_TYPE: JsonObject = { string: SOME_TEXT, integer: 1, number: 1, boolean: true };
/** Faults of a list or an object that no value inside it could mend. */
const OF_OUTLINE = ["type", "minItems", "maxItems", "additionalProperties"];

/** Why the node's input fits `old` and not `next`, in sentences. */
export function newInputFaults(
  node: GraphNode,
  caller: Graph,
  old: Graph | null,
  next: Graph,
): string[] {
  const sample = sampleOf(node, caller);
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

function faultsOf({ input, standIns }: Sample, callee: Graph): string[] {
  const bound = Object.keys(input).filter((name) => binds(callee, name));
  if (bound.length > 0)
    return bound.map((name) => `${name} comes from the caller's identity, and may not be sent.`);
  const checked = validateInput(callee.inputSchema, input);
  if (checked.ok) return [];
  // Such as `anyOf`: it may have failed for a stand-in, and then so may all that is reported below it.
  const doubted = checked.problems
    .filter(({ code }) => !OF_OUTLINE.includes(code))
    .map(({ path }) => path)
    .filter((path) => [...standIns.keys()].some((it) => it !== path && isWithin(it, path)));
  const isCertain = ({ code, path }: Problem): boolean => {
    if (doubted.some((it) => isWithin(path, it))) return false;
    const isTyped = standIns.get(path);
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
function sampleOf({ type, config }: GraphNode, caller: Graph): Sample | null {
  const standIns = new Map<string, boolean>();
  function standIn(path: string[], typed: Json | undefined): Json {
    standIns.set(path.join("."), typed !== undefined);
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
    return standIn(
      path,
      parts.length === 1 && Array.isArray(only) ? typedAs(only, caller) : SOME_TEXT,
    );
  }

  if (type === "sub_workflow") {
    const { input } = config as SubWorkflowConfig;
    return isJsonObject(input) ? { input: fill(input, []) as JsonObject, standIns } : null;
  }
  if (type === "for_each") {
    const { item_field: field } = config as ForEachConfig;
    return field ? { input: { [field]: standIn([field], undefined) }, standIns } : null;
  }
  if (type !== "human_task") return null;
  const notice = ["title", "assignee", "url"].map((name) => [name, standIn([name], SOME_TEXT)]);
  return { input: Object.fromEntries(notice) as JsonObject, standIns };
}

/** A value of the expression's type, if it is one of the caller's own plain input fields. */
function typedAs([reference, ...others]: Expression, caller: Graph): Json | undefined {
  if (!reference || !("root" in reference) || others.length > 0) return undefined;
  if (reference.root !== "input" && reference.root !== caller.start.id) return undefined;
  let schema: JsonObject | undefined = caller.bindings?.schema ?? caller.inputSchema;
  for (const key of reference.path) schema = schema && childSchema(schema, key);
  return typeof schema?.type === "string" ? own(OF_TYPE, schema.type) : undefined;
}
