import { isJsonObject, own, type Json, type JsonObject } from "@/lib/core/json";
import { parseExpression, type Reference } from "@/lib/core/workflow/reference";

export type HttpOutput = { status: number; headers: Record<string, string>; body: Json };

/** The keys of a path such as `data.items` or `$.pages[0]["next page"]`. Throws if it is not one. */
export function keysOf(path: string): Reference["path"] {
  const bare = path.trim().replace(/^\{\{\s*|\s*\}\}$/g, "");
  const rest = bare.replace(/^\$?\.|^\$(?=\[|$)/, "");
  // Such as OData's `@odata.nextLink`, which is one key.
  if (rest.startsWith("@")) return [rest];
  const [reference] = parseExpression(/^(\[|$)/.test(rest) ? `_${rest}` : `_.${rest}`);
  return reference && "path" in reference ? reference.path : [];
}

/** A path starts in the body. If that has no such key, `body` and `headers` name the reply's parts. */
export function findInReply({ headers, body }: HttpOutput, path: string): Json | undefined {
  const keys = keysOf(path);
  const [first, ...rest] = keys;
  if (first === undefined || child(body, first) !== undefined) return follow(body, keys);
  if (first === "headers") return own(headers, String(rest[0]).toLowerCase());
  return first === "body" ? follow(body, rest) : undefined;
}

function follow(start: Json, keys: Reference["path"]): Json | undefined {
  return keys.reduce<Json | undefined>(child, start);
}

function child(value: Json | undefined, key: string | number): Json | undefined {
  return Array.isArray(value) || isJsonObject(value)
    ? own(value as JsonObject, String(key))
    : undefined;
}
