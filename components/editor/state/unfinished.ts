// Text that is no value yet, such as half-typed JSON. It cannot be in the draft, so it is kept beside it.
import type { Problem } from "@/lib/core/errors";
import { own, type Json, type JsonObject } from "@/lib/core/json";
import { configOf } from "@/lib/core/workflow/config-keys";
import type { Drawing } from "./drawing";

/** A field's text. It is a problem, so that the older value is not published unnoticed. */
export interface UnfinishedText extends Problem {
  text: string;
  /** The type of the value that it was typed over. */
  over: string;
}

/** The whole draft as it was typed into the dialog, and not applied. */
export interface UnappliedSource {
  format: "json" | "yaml";
  text: string;
  over: JsonObject;
}

export interface Typed {
  unfinished: readonly UnfinishedText[];
  unapplied: UnappliedSource | null;
}

type Place = Pick<Problem, "node_id" | "path">;

export function isAt(text: Place, place: Place): boolean {
  return text.node_id === place.node_id && text.path === place.path;
}

/** The type of the value at a place, or "gone" if its node is. */
export function typeAt({ draft, nodes }: Drawing, { node_id, path }: Place): string {
  const node = node_id === null ? draft : nodes.get(node_id);
  let value = node && ({ ...node, config: configOf(node) } as Json | undefined);
  for (const key of path.split(".")) {
    if (typeof value !== "object" || value === null) return node ? "undefined" : "gone";
    value = own(value as JsonObject, key);
  }
  return typeof value;
}

/** Text whose node or row was removed is set aside, and an undo brings it back. */
export function currentTexts(state: Drawing & Typed): UnfinishedText[] {
  return state.unfinished.filter((it) => typeAt(state, it) === it.over);
}
