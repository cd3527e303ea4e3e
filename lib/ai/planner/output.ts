import { cutText, isJsonObject, own, type Json, type JsonObject } from "@/lib/core/json";
import type { RequestFacts } from "@/lib/core/model";
import { fill, find, namedIn } from "./fill";
import { stanceOn } from "./qualifiers";
import { fieldKey, LONGEST_READ, readRequest, type Clause, type Request } from "./request";
import { profileOf, type Parameter } from "./tool-profile";

const RESTATES_REQUEST = /(summary|title|subject|topic|description|request|question|problem)$/i;

/** The fields of the schema that a result, the request or the prose answer settles, and no other. */
export function fillOutput(schema: JsonObject, facts: RequestFacts, now: Date): JsonObject {
  const request = readRequest(facts.request, now);
  const profile = profileOf({ name: "", description: "", parameters: schema });
  const returned = (facts.results ?? []).flatMap(({ value, failed }) =>
    !failed && isJsonObject(value) ? Object.entries(value) : [],
  );
  const parameters = profile.parameters.filter(({ kind }) =>
    /number|date|id|email|url|place/.test(kind),
  );
  const clauses = request.clauses.map(({ tokens }): Clause => ({ tokens, mood: "statement" }));
  const part: Clause = { tokens: [], mood: "order" };
  const tool = { ...profile, parameters };
  const mentioned = fill({ request: { ...request, clauses }, part, tool, files: [] });
  const spare = clauses
    .flatMap(({ tokens }) => tokens)
    .filter((it) => !mentioned.used.includes(it));

  function valueOf(field: Parameter): Json | undefined {
    const key = fieldKey(field.name);
    const values = returned.filter(([name]) => fieldKey(name) === key).map(([, value]) => value);
    const given = new Set(values).size === 1 ? values[0] : request.fields.get(key);
    if (given !== undefined) return given;
    if (field.kind === "prose" || field.kind === "text") {
      const text = RESTATES_REQUEST.test(field.name) ? request.text : facts.answer;
      return cutText(text ?? "", Number(field.schema.maxLength ?? Infinity)) || undefined;
    }
    // Results that disagree settle nothing, and nor does a request that was read only in part.
    if (values.length > 0 || request.text.length > LONGEST_READ) return undefined;
    if (field.kind === "boolean") return isCued(field, request);
    // Where a second number or date is left over, the field might have meant that one.
    if (spare.some(({ kind }) => kind === field.kind)) return undefined;
    if (field.kind !== "choice") return own(mentioned.values, field.name);
    const named = request.clauses.flatMap(({ tokens }) => namedIn(tokens, field));
    const choices = [...new Set(named.map(({ value }) => value))];
    if (field.isList) return choices;
    return choices.length === 1 ? choices[0] : undefined;
  }
  const entries = profile.parameters.map((field) => [field.name, valueOf(field)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** By the field's name and the cues that its description quotes. Undefined where that is in doubt. */
function isCued({ name, description }: Parameter, { clauses }: Request): boolean | undefined {
  const [affirming = ""] = description.split(/\b(?:false|otherwise|unless)\b/i);
  const cues = [name, ...(affirming.match(/(?<=["“])\w[^"“”]*(?=["”])/g) ?? [])];
  const stances = clauses.flatMap(({ tokens }) =>
    cues.flatMap((cue) => find(cue, tokens).slice(0, 1)).map((it) => stanceOn(it, tokens).holds),
  );
  if (stances.length === 0) return false;
  return new Set(stances).size === 1 ? stances[0] : undefined;
}
