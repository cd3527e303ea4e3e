import { readJsonReply } from "@/lib/ai/models/read-json";
import { unfence } from "@/lib/core/fence";
import { cutText, isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
import type { Work } from "./conversation";
import { isCued } from "./cues";
import { fill } from "./fill";
import { labelledText } from "./free-text";
import type { Parameter } from "./parameters";
import { fieldKey, readRequest, type Request } from "./request";
import { profileOf, type ToolProfile } from "./tool-profile";
import { choicesIn, givenValue } from "./values";

interface Sources {
  request: Request;
  /** Every value in the results, by the `fieldKey` of its name. */
  results: Map<string, Json[]>;
  prose: string;
  profile: ToolProfile;
}

const RESTATES_REQUEST =
  /^(summary|title|subject|headline|topic|description|request|question|query|issue|problem)$/;
const DEEPEST_RESULT = 3;

/** The fields of the schema that a result, the request or the prose answer settles, and no other. */
export function fillOutput(schema: JsonObject, work: Work, prose: string, now: Date): JsonObject {
  const results = new Map<string, Json[]>();
  for (const { result } of work.exchanges) {
    const read = result.failed ? null : readJsonReply(unfence(result.content) ?? result.content);
    if (read && "value" in read) collect(read.value, results, 1);
  }
  const request = readRequest(work.request, now, "values");
  const profile = profileOf({ name: "", description: "", parameters: schema });
  return fillFields(profile.parameters, { request, results, prose, profile });
}

function collect(value: Json, results: Map<string, Json[]>, depth: number): void {
  if (!isJsonObject(value) || depth > DEEPEST_RESULT) return;
  for (const [name, field] of Object.entries(value)) {
    const values = results.get(fieldKey(name)) ?? [];
    if (field !== null) values.push(field);
    results.set(fieldKey(name), values);
    collect(field, results, depth + 1);
  }
}

function fillFields(fields: Parameter[], sources: Sources): JsonObject {
  const open = fields.filter(
    (field) => isMentionable(field) && returned(field, sources).length === 0,
  );
  const mentioned = mentionedValues(open, sources);
  const entries = fields.flatMap((field): [string, Json][] => {
    const value = mentioned.get(field.name) ?? valueOf(field, sources);
    return value === undefined ? [] : [[field.name, value]];
  });
  return Object.fromEntries(entries);
}

function isText({ kind, isList }: Parameter): boolean {
  return !isList && (kind === "prose" || kind === "text");
}

function isMentionable({ kind }: Parameter): boolean {
  return !["prose", "text", "boolean", "choice", "object"].includes(kind);
}

/** The distinct values that results hold under the field's name, and that it can take. */
function returned(field: Parameter, { results }: Sources): Json[] {
  const values = (results.get(fieldKey(field.name)) ?? []).map((value) => givenValue(value, field));
  const usable = values.filter((value) => value !== undefined);
  return [...new Map(usable.map((value) => [JSON.stringify(value), value])).values()];
}

function valueOf(field: Parameter, sources: Sources): Json | undefined {
  const { request, prose } = sources;
  const [result, rival] = returned(field, sources);
  // Where results disagree, only the prose, which holds them all, is not a guess.
  if (rival !== undefined) return isText(field) ? fitted(prose, field) : undefined;
  const given = result ?? labelledValue(field, request);
  if (given !== undefined) return given;
  if (field.kind === "choice") return namedChoice(field, request);
  if (field.isList) return undefined;
  if (field.kind === "boolean") return isCued(request, field);
  if (isText(field)) {
    return fitted(RESTATES_REQUEST.test(field.words.at(-1) ?? "") ? request.text : prose, field);
  }
  const inner = fillFields(field.children, sources);
  return Object.keys(inner).length > 0 ? inner : undefined;
}

function labelledValue(field: Parameter, request: Request): Json | undefined {
  const labelled = request.clauses.map(({ tokens }) => labelledText(request, tokens, field));
  return [request.fields.get(fieldKey(field.name)), ...labelled]
    .map((given) => (given === undefined ? undefined : givenValue(given, field)))
    .find((value) => value !== undefined);
}

function namedChoice(field: Parameter, { clauses }: Request): Json | undefined {
  const named = [...new Set(clauses.flatMap(({ tokens }) => choicesIn(tokens, field)))];
  if (field.isList) return named.length > 0 ? named : undefined;
  return named.length === 1 ? named[0] : undefined;
}

function fitted(text: string, field: Parameter): Json | undefined {
  const { maxLength } = field.schema;
  return givenValue(typeof maxLength === "number" ? cutText(text.trim(), maxLength) : text, field);
}

/** Numbers, dates, ids and names, as for a call, around the clause that yields most of them. */
function mentionedValues(fields: Parameter[], { request, profile }: Sources): Map<string, Json> {
  let best: [string, Json][] = [];
  for (const clause of fields.length > 0 ? request.clauses : []) {
    const others = request.clauses.filter((other) => other !== clause);
    const [first = {}, second = first] = fill(request, clause, others, {
      ...profile,
      parameters: fields,
    }).calls;
    const settled = Object.entries(first).filter(([name, value]) => second[name] === value);
    if (settled.length > best.length) best = settled;
  }
  return new Map(best);
}
