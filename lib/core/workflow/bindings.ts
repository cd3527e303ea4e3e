// Start's `bindings`: input fields that come from who is calling, and never from what they send.
import type { Problem } from "../errors";
import { isJsonObject, own, type Json, type JsonObject } from "../json";
import type { Checked } from "../parse";
import type { RunUser } from "../run";
import type { Graph } from "./graph";
import { parseExpression, type Expression, type Reference, ifReadable } from "./reference";
import { child } from "./scope";
import { validateInput } from "./validate-input";

export type InputRules = Pick<Graph, "inputSchema" | "bindings">;

/** The code of a problem that no other input would mend. */
export const UNMET_BINDING = "unmet_binding";

/** A source's alternatives: parts of an identity, and perhaps a fixed value. Null if it reads anything else. */
export function readSource(source: string): Expression | null {
  const alternatives = ifReadable(() => parseExpression(source));
  return alternatives?.every((it) => "literal" in it || isIdentity(it)) ? alternatives : null;
}

function isIdentity({ root, path: [first, ...rest] }: Reference): boolean {
  const isWhole = ["id", "name", "email", "groups"].includes(String(first));
  return root === "user" && (isWhole ? rest.length === 0 : first === "attributes");
}

/** The bound fields that have no value in a run without a user. */
export function fieldsNeedingUser({ bindings }: InputRules): string[] {
  const sources = Object.entries(bindings?.sources ?? {});
  return sources.filter(([, source]) => valueOf(null, source) === null).map(([field]) => field);
}

/** What a caller sent, validated, with the bound fields filled in. Every way in comes through here. */
export function acceptInput(
  { inputSchema, bindings }: InputRules,
  given: Json,
  user: RunUser | null,
): Checked<JsonObject> {
  if (!bindings || !isJsonObject(given)) return validateInput(inputSchema, given);
  const bound = Object.entries(bindings.sources).map(([field, source]) => ({
    field,
    source,
    value: valueOf(user, source),
  }));
  const problems = bound.flatMap(({ field, source, value }) => {
    if (Object.hasOwn(given, field))
      return problem("bound_field", field, "comes from the caller's identity. Leave it out.");
    if (value !== null) return [];
    const lack = user
      ? "which this user does not have"
      : "and this run has no user. With an API key, send user_id and user_attributes";
    return problem(UNMET_BINDING, field, `comes from ${source}, ${lack}.`);
  });
  if (problems.length > 0) return { ok: false, problems };

  const values = Object.fromEntries(bound.map(({ field, value }) => [field, value]));
  const input = validateInput(bindings.schema, { ...given, ...values });
  if (input.ok) return input;
  const blamed = input.problems.map((it) => {
    const source = own(bindings.sources, it.path.split(".")[0] ?? "");
    if (source === undefined) return it;
    return { ...it, code: UNMET_BINDING, message: `${it.message} It comes from ${source}.` };
  });
  return { ok: false, problems: blamed };
}

function valueOf(user: RunUser | null, source: string): Json {
  const values = (readSource(source) ?? []).map((it) =>
    "literal" in it ? it.literal : partOf(user, it),
  );
  return values.find((value) => value !== null) ?? null;
}

function partOf(user: RunUser | null, { path }: Reference): Json {
  let value: Json | undefined = user && { ...user };
  for (const key of path) value = child(value, key);
  return value === "" ? null : (value ?? null);
}

function problem(code: string, field: string, fault: string): Problem {
  return { code, message: `${field} ${fault}`, node_id: null, path: field };
}

/** What a caller sent, given an accepted input: its bound fields are filled anew for each run. */
export function withoutBound(input: JsonObject, { bindings }: InputRules): JsonObject {
  const bound = bindings?.sources ?? {};
  return Object.fromEntries(Object.entries(input).filter(([key]) => !Object.hasOwn(bound, key)));
}
