// Follows `input`, `previous`, `nodes` and `vars` through property access, destructuring, variables and loops.
import type { AnyNode, AssignmentProperty, CallExpression, MemberExpression } from "acorn";
import { analyze, type Variable } from "eslint-scope";
import type { ScriptKey, ScriptRead } from "@/lib/core/node-definition";
import type { Key } from "@/lib/core/workflow/reference";
import { keyOf, treeOf, type SourceTree } from "./source";

const ROOTS: readonly string[] = [
  "input",
  "previous",
  "nodes",
  "vars",
] satisfies ScriptRead["root"][];
const NAME = /^[A-Za-z_$][\w$]*$/;

/** No data is this deep, and each key copies those before it. */
const MOST_KEYS = 100;

/** The methods of a list that hand each item to a callback and give none back. */
const ITEM_READERS = ["map", "flatMap", "forEach", "some", "every", "findIndex", "reduce"];
/** These give items back, and where those go is not followed. */
const ITEM_PICKERS = ["filter", "find", "findLast"];

/** An expression or a pattern that has the value at `keys`. */
interface Trail {
  node: AnyNode;
  root: ScriptRead["root"];
  keys: ScriptKey[];
  isPattern?: boolean;
}

/** What follows an object to read this key of it. */
function accessorOf(key: string): string {
  return NAME.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
}

export function readsIn(code: string): ScriptRead[] {
  const tree = ROOTS.some((root) => code.includes(root)) && treeOf(code);
  return tree ? new ReadFinder(code, tree).find() : [];
}

class ReadFinder {
  private readonly trails: Trail[] = [];
  private readonly reads: ScriptRead[] = [];
  private readonly assigned = new Set<ScriptKey["name"]>();
  private readonly variables = new Map<unknown, Variable>();

  constructor(
    private readonly code: string,
    private readonly tree: SourceTree,
  ) {
    const program = tree.program as Parameters<typeof analyze>[0];
    const options = { ecmaVersion: 2025, nodejsScope: true, ignoreEval: true };
    const { scopes, globalScope } = analyze(program, options);
    for (const variable of scopes.flatMap((scope) => scope.variables))
      this.variables.set(variable.identifiers[0], variable);
    for (const { identifier } of globalScope?.through ?? []) {
      const root = identifier.name as ScriptRead["root"];
      if (ROOTS.includes(root)) this.trails.push({ node: identifier as AnyNode, root, keys: [] });
    }
  }

  find(): ScriptRead[] {
    // The list grows while it is walked.
    for (const trail of this.trails) {
      if (trail.keys.length > MOST_KEYS) this.end(trail, true);
      else if (trail.isPattern) this.bind(trail);
      else this.follow(trail);
    }
    for (const key of this.reads.flatMap(({ keys }) => keys))
      key.isAssigned = this.assigned.has(key.name);
    return this.reads;
  }

  private end({ node, root, keys }: Trail, usesAll: boolean): void {
    this.reads.push({ root, keys, usesAll, line: node.loc?.start.line ?? 1 });
  }

  private goOn(trail: Trail, node: AnyNode, key?: ScriptKey): void {
    this.trails.push({ ...trail, node, keys: key ? [...trail.keys, key] : trail.keys });
  }

  /** Goes outward, to what the code does with the value. */
  private follow(trail: Trail): void {
    const { node } = trail;
    const parent = this.tree.parents.get(node);
    switch (parent?.type) {
      case "MemberExpression": {
        if (parent.object !== node) return this.end(trail, true);
        const call = this.tree.parents.get(parent);
        if (call?.type === "CallExpression" && call.callee === parent)
          return this.followCall(trail, keyOf(parent.property, parent.computed), call);
        const key = memberKey(parent, this.code);
        return key ? this.goOn(trail, parent, key) : this.end(trail, true);
      }
      case "ForOfStatement": {
        const item = parent.left.type === "VariableDeclaration" && parent.left.declarations[0]?.id;
        return item ? this.takeItem(trail, item) : this.end(trail, true);
      }
      case "ChainExpression":
        return this.goOn(trail, parent);
      case "LogicalExpression":
        if (parent.left !== node) return this.end(trail, true);
        if (parent.operator === "&&") return this.end(trail, false);
        // After another fallback than an empty object or list, a key may be that one's.
        return isEmpty(parent.right) ? this.goOn(trail, parent) : this.end(trail, true);
      case "VariableDeclarator":
        return this.goOn({ ...trail, isPattern: true }, parent.id);
      case "AssignmentExpression":
        if (parent.left === node) this.assigned.add(trail.keys.at(-1)?.name ?? "");
        return this.end(trail, parent.left !== node);
      case "BinaryExpression": {
        if (parent.operator !== "in" || parent.right !== node) return this.end(trail, false);
        const key = quotedKey(parent.left);
        return this.end({ ...trail, keys: trail.keys.concat(key ?? []) }, !key);
      }
      case "ConditionalExpression":
        return this.end(trail, parent.test !== node);
      default:
        return this.end(
          trail,
          parent?.type !== "IfStatement" && parent?.type !== "UnaryExpression",
        );
    }
  }

  /** Goes inward, to the variables that take the value or its parts. */
  private bind(trail: Trail): void {
    const { node } = trail;
    if (node.type === "AssignmentPattern") return this.goOn(trail, node.left);
    if (node.type === "ObjectPattern") {
      for (const property of node.properties) {
        const key = property.type === "Property" && patternKey(property);
        if (key) this.goOn(trail, property.value, key);
        else this.end(trail, true);
      }
      return;
    }
    const references = this.variables.get(node)?.references;
    const keepsValue = references?.every((it) => !it.isWrite() || it.identifier === node);
    this.end(trail, !keepsValue);
    if (!references || !keepsValue) return;
    for (const { identifier } of references.filter((it) => it.isRead()))
      this.goOn({ ...trail, isPattern: false }, identifier as AnyNode);
  }

  private followCall(trail: Trail, method: Key | null, call: CallExpression): void {
    const [callback, initial] = call.arguments;
    const parameters = callback?.type === "ArrowFunctionExpression" ? callback.params : [];
    const [item, , list] = method === "reduce" ? parameters.slice(1) : parameters;
    const onlyReads = ITEM_READERS.includes(String(method));
    if (item && (onlyReads || ITEM_PICKERS.includes(String(method)))) this.takeItem(trail, item);
    // Without an initial value, `reduce` starts from the first item.
    this.end(trail, !onlyReads || !item || list !== undefined || (method === "reduce" && !initial));
  }

  private takeItem(trail: Trail, pattern: AnyNode): void {
    const anyItem = { name: 0, start: pattern.start, end: pattern.start, respell: () => "" };
    this.goOn({ ...trail, isPattern: true }, pattern, anyItem);
  }
}

function isEmpty(node: AnyNode): boolean {
  if (node.type === "ArrayExpression") return node.elements.length === 0;
  return node.type === "ObjectExpression" && node.properties.length === 0;
}

function quotedKey(written: AnyNode): ScriptKey | null {
  const name = keyOf(written, true);
  const { start, end } = written;
  return name === null ? null : { name, start, end, respell: (to) => JSON.stringify(to) };
}

function memberKey(
  { property, computed, optional }: MemberExpression,
  code: string,
): ScriptKey | null {
  if (computed) return quotedKey(property);
  const name = keyOf(property, false);
  const start = optional ? property.start : code.lastIndexOf(".", property.start);
  const respell = (to: string): string => accessorOf(to).replace(/^\./, optional ? "" : ".");
  return name === null ? null : { name, start, end: property.end, respell };
}

function patternKey({ key, computed, shorthand }: AssignmentProperty): ScriptKey | null {
  if (computed) return quotedKey(key);
  const name = keyOf(key, false);
  const respell = (to: string): string =>
    (NAME.test(to) ? to : JSON.stringify(to)) + (shorthand ? `: ${name}` : "");
  return name === null ? null : { name, start: key.start, end: key.end, respell };
}
