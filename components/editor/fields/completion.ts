import { groupBy } from "@/lib/core/group-by";
import { isJsonObject, type Json } from "@/lib/core/json";
import { DEFAULT_LIMITS } from "@/lib/core/limits";
import { ifReadable, into } from "@/lib/core/workflow/reference";
import { createScope } from "@/lib/core/workflow/scope";
import type { ReferenceGroup } from "../document/upstream-references";
import type { RootValues } from "./run-values";

export type Suggestion = ReferenceGroup["references"][number];

/** What a field may refer to, gathered once for all the keys that are typed in it. */
export interface Catalog {
  all: Suggestion[];
  byRoot: Map<string, Suggestion[]>;
}

/** The reference that the cursor is in. */
export interface Typing {
  from: number;
  to: number;
  /** From its start to the cursor. */
  typed: string;
}

const MOST_SUGGESTIONS = 60;
const MOST_PATHS = 400;
const MOST_ITEMS = 5;
/** Before a root is typed, only the nearest are searched in depth. */
const DEEP_ROOTS = 8;

const PART = String.raw`(?:[\p{L}\p{N}\p{M}_$.-]|\[(?:\d*|"[^"\n]*")\])`;
const OPEN_KEY = String.raw`(?:\[(?:\d*|"[^"\n]*"?))?`;
const IN_BRACES = new RegExp(String.raw`(?<!\\)\{\{(?:[^{}]*\?\?)?\s*(${PART}*${OPEN_KEY})$`, "u");
const BARE = new RegExp(String.raw`(?:^|\{\{|\?\?)\s*(${PART}*${OPEN_KEY})$`, "u");
const REST = new RegExp(`^${PART}*`, "u");
const LAST_KEY = /(?:\.[^.[\]]*|\[\d*|\["[^"]*"?)$/;

export function typingAt(text: string, caret: number, bare: boolean): Typing | null {
  const before = text.slice(Math.max(caret - 500, 0), caret);
  const typed = (bare ? BARE : IN_BRACES).exec(before)?.[1];
  if (typed === undefined) return null;
  const to = caret + (REST.exec(text.slice(caret, caret + 500))?.[0].length ?? 0);
  return { from: caret - typed.length, to, typed };
}

/** The text with the reference in place. The cursor stays in it while there is `more` to type. */
export function complete(
  text: string,
  { from, to }: Typing,
  reference: string,
  { bare, more }: { bare: boolean; more: boolean },
): { text: string; caret: number } {
  const before = text.slice(0, from);
  const head = before + (before.endsWith("{{") ? " " : "") + reference;
  const rest = text.slice(to);
  const closing = /^\s*\}\}/.exec(rest)?.[0];
  const isOpen = !bare && !closing && !/^\s*\?\?/.test(rest);
  const past = isOpen ? " }}" : (closing ?? "");
  return {
    text: head + (isOpen ? past : "") + rest,
    caret: head.length + (more ? 0 : past.length),
  };
}

function rootOf(reference: string): string {
  return reference.split(/[.[]/, 1)[0] ?? "";
}

export function catalogOf(groups: ReferenceGroup[], values: RootValues): Catalog {
  const offered = groups.flatMap(({ references }) => references);
  const byRoot = groupBy(offered, ({ text }) => rootOf(text));
  const deep = [...byRoot.keys()].slice(0, DEEP_ROOTS).flatMap((it) => pathsIn(it, values(it)));
  return { all: distinct([...[...byRoot.values()].flat(), ...deep]), byRoot };
}

/** Those that begin with what is typed come first, then those that hold it further in. */
export function suggest({ all, byRoot }: Catalog, values: RootValues, typed: string): Suggestion[] {
  const parent = typed.endsWith("]") ? typed : typed.replace(LAST_KEY, "");
  const isRootTyped = /[.[]/.test(typed);
  const declared = byRoot.get(rootOf(typed));
  if (isRootTyped && !declared) return [];
  const pool = isRootTyped
    ? distinct([...(declared ?? []), ...pathsIn(parent, valueAt(values, parent))])
    : all;
  const within = isRootTyped ? parent : "";
  const wanted = typed
    .slice(within.length)
    .replace(/^[.["]+/, "")
    .toLowerCase();
  const first: Suggestion[] = [];
  const then: Suggestion[] = [];
  for (const suggestion of pool) {
    if (first.length + then.length >= MOST_PATHS || first.length >= MOST_SUGGESTIONS) break;
    const { text } = suggestion;
    if (text === typed) first.unshift(suggestion);
    else if (text.startsWith(typed)) first.push(suggestion);
    else if (isInside(text, within) && text.slice(within.length).toLowerCase().includes(wanted))
      then.push(suggestion);
  }
  return [...first, ...then].slice(0, MOST_SUGGESTIONS);
}

function isInside(reference: string, parent: string): boolean {
  return parent === "" || reference.startsWith(`${parent}.`) || reference.startsWith(`${parent}[`);
}

export function valueAt(values: RootValues, reference: string): Json | undefined {
  const scope = createScope({ root: values, schemaOf: () => undefined, limits: DEFAULT_LIMITS });
  return ifReadable(() => scope.find(reference));
}

/** The ways into a value, the shortest first. */
function pathsIn(root: string, value: Json | undefined): Suggestion[] {
  const found = [{ text: root, value }];
  // The list grows while it is walked.
  for (const { text, value: holder } of found) {
    if (found.length >= MOST_PATHS) break;
    if (Array.isArray(holder))
      holder
        .slice(0, MOST_ITEMS)
        .forEach((it, at) => found.push({ text: into(text, at), value: it }));
    if (!isJsonObject(holder)) continue;
    for (const key of Object.keys(holder).slice(0, MOST_PATHS))
      found.push({ text: into(text, key), value: holder[key] });
  }
  return found.slice(1).map(({ text }) => ({ text }));
}

function distinct(suggestions: Suggestion[]): Suggestion[] {
  const seen = new Set<string>();
  return suggestions.filter(({ text }) => !seen.has(text) && seen.add(text));
}
