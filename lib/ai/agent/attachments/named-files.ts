import { isJsonObject, type Json } from "@/lib/core/json";
import type { NodeContext } from "@/lib/core/node-context";
import type { AgentSettings } from "../config";

/** Files, or their ids. None is checked yet. */
export interface NamedFiles {
  /** What the node's `attachments` find. An optional field that was left out adds nothing. */
  listed: Json[];
  inMessage: Json[];
}

export function namedFiles(config: AgentSettings, { scope, previous }: NodeContext): NamedFiles {
  const sources = Object.values(config.input_fields ?? {}).map((field) => field?.source ?? "");
  const asked = sources.length > 0 ? sources.map((source) => scope.find(source) ?? null) : previous;
  const listed = config.attachments
    .filter((reference) => reference.trim() !== "")
    .flatMap((reference) => scope.find(reference) ?? []);
  return {
    listed: listed.filter((value) => value !== null && value !== ""),
    inMessage: filesIn(asked),
  };
}

function filesIn(value: Json): Json[] {
  if (typeof value !== "object" || value === null) return [];
  const isFile =
    isJsonObject(value) &&
    [value.id, value.name, value.media_type].every((field) => typeof field === "string") &&
    typeof value.size === "number";
  return isFile ? [value] : Object.values(value).flatMap(filesIn);
}
