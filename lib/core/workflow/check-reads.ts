import type { Problem } from "../errors";
import { textOf } from "../json";
import type { ConfigProblem, ScriptRead } from "../node-definition";
import { nearest } from "../parse";
import { outerReferences, referenceFields, repeatFields } from "./config-fields";
import { lookUp, type Possible } from "./possible-values";
import type { ReadNode } from "./read-nodes";
import {
  ifReadable,
  into,
  parseExpression,
  readableReferences,
  type Key,
  type Reference,
} from "./reference";
import type { WorkflowValues } from "./workflow-values";

const MAX_GUESSED_FROM = 100;
const CODE = "unknown_field";

/** What the node reads that is never there, and what it does with values that they cannot take. */
export function readProblems(node: ReadNode, values: WorkflowValues): Problem[] {
  const found = [...referenceProblems(node, values), ...scriptProblems(node, values)];
  if (found.length === 0 && node.config !== undefined) {
    const typesOf = (text: string): Possible =>
      values.expression(ifReadable(() => parseExpression(text)) ?? [], node);
    found.push(...(node.definition.checkTypes?.(node.config, typesOf) ?? []));
  }
  const inRepeat = repeatFields(node).flatMap(({ text, bare, path }) => {
    const message = readFault(readableReferences(text, bare), node, values);
    return message ? [{ code: CODE, message, path }] : [];
  });
  const all = [...found.map((it) => ({ ...it, path: `config.${it.path}` })), ...inRepeat];
  return all.map((it) => ({ ...it, node_id: node.id }));
}

function readFault(references: Reference[], node: ReadNode, values: WorkflowValues): string | null {
  return firstOf(references, ({ root, path }) => pathFault(root, path, values.root(root, node)));
}

/** An alternative before `??` counts too: its fallback would hide that it broke. */
function referenceProblems(node: ReadNode, values: WorkflowValues): ConfigProblem[] {
  const problems = referenceFields(node.typedConfig, node.definition).flatMap((field) => {
    const message = readFault(outerReferences(field), node, values);
    const code = field.isSource ? "source_not_upstream" : CODE;
    return message ? [{ code, message, path: field.path }] : [];
  });
  const shared = readFault(node.agent?.references ?? [], node, values);
  if (!shared) return problems;
  const message = `In the instructions of the agent "${node.agent?.id}": ${shared}`;
  return [...problems, { code: CODE, message, path: "agent_id" }];
}

function scriptProblems(node: ReadNode, values: WorkflowValues): ConfigProblem[] {
  const { script } = node.definition;
  if (!script) return [];
  const message = firstOf(script.reads(textOf(node.typedConfig[script.path])), (read) => {
    const fault = scriptFault(read, values.scriptRoot(read.root, node));
    return fault && `Line ${read.line}: ${fault}`;
  });
  return message ? [{ code: CODE, message, path: script.path }] : [];
}

/** A script may read what it has set itself, and what its language gives a text or a list. */
function scriptFault({ root, keys }: ScriptRead, value: Possible): string | null {
  const path = keys.map(({ name }) => name);
  const unknowable = lookUp(value, path).findIndex(
    ({ holder, found }, at) =>
      keys[at]?.isAssigned ||
      (found.length === 0 && holder.some(({ types }) => types.some((it) => it !== "object"))),
  );
  return pathFault(root, unknowable < 0 ? path : path.slice(0, unknowable), value);
}

function pathFault(root: string, path: Key[], value: Possible): string | null {
  const lookups = lookUp(value, path);
  const at = lookups.findIndex(({ found }) => found.length === 0);
  if (at < 0) return null;
  const key = String(path[at]);
  const place = path.slice(0, at).reduce<string>(into, root);
  const names = new Set(lookups[at]?.holder.flatMap(({ fields }) => [...fields.keys()]));
  const guess = names.size <= MAX_GUESSED_FROM && nearest(key, [...names]);
  return `${lackOf(place)} "${key}".${guess ? ` Did you mean "${into(place, guess)}"?` : ""}`;
}

function lackOf(place: string): string {
  if (place === "input") return "Start has no field";
  if (place === "nodes") return "No node before this one has the id";
  return `"${place}" has no ${/[.[]/.test(place) ? "field" : "output"}`;
}

function firstOf<Item>(items: Item[], faultOf: (item: Item) => string | null): string | null {
  for (const item of items) {
    const fault = faultOf(item);
    if (fault) return fault;
  }
  return null;
}
