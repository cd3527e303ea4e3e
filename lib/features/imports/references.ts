import { isJsonObject, objectOf, own, type Json, type JsonObject } from "@/lib/core/json";
import { pointerKeys } from "@/lib/core/workflow/input-outline";
import { unescape } from "node:querystring";
import { Unsupported } from "./operation";

/** What a `$ref` points to. Other documents are never fetched. */
function targetOf(reference: string, root: JsonObject): Json {
  if (!/^#(\/|$)/.test(reference))
    throw new Unsupported(
      `It refers to ${reference}, outside this document. Bundle the document into one file.`,
    );
  let target: Json | undefined = root;
  for (const key of pointerKeys(unescape(reference)))
    target = target && typeof target === "object" ? own(target as JsonObject, key) : undefined;
  if (target !== undefined) return target;
  throw new Unsupported(`It refers to ${reference}, which the document does not have.`);
}

/** The object with all that it stands for by `$ref` and `allOf`, each once, and the most general first. */
export function partsOf(
  value: Json | undefined,
  root: JsonObject,
  seen = new Set<Json>(),
): JsonObject[] {
  if (!isJsonObject(value) || seen.has(value)) return [];
  seen.add(value);
  const target = typeof value.$ref === "string" ? targetOf(value.$ref, root) : null;
  const inner = [target, value.allOf].flat().flatMap((part) => partsOf(part, root, seen));
  return [...inner, value];
}

export function overlaid(parts: JsonObject[]): JsonObject {
  return objectOf(Object.fromEntries(parts.flatMap((part) => Object.entries(part))));
}

/** A parameter, a body or a path, which may be a reference to one. */
export function resolved(value: Json | undefined, root: JsonObject): JsonObject {
  return overlaid(partsOf(value, root));
}
