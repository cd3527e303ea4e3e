import type { Json, JsonObject } from "@/lib/core/json";
import { filesMeant } from "./attached";
import { ENOUGH, fitOf } from "./fit";
import { freeText, labelledText, searchText } from "./free-text";
import { listFrom, mentionsIn, type Mention } from "./mentions";
import type { Parameter } from "./parameters";
import { fieldKey, type Clause, type Request } from "./request";
import type { Token } from "./tokens";
import type { ToolProfile } from "./tool-profile";
import { choicesIn, flagIn, givenValue, valueOf } from "./values";

export interface Filled {
  /** One set of arguments for each call: "in Paris and Rome" makes two. */
  calls: JsonObject[];
  /** The required parameters that the request has no value for. */
  missing: Parameter[];
  /** Names and ids in the clause, which the user expects to count whether or not they are sent. */
  specifics: string[];
}

interface Sources {
  request: Request;
  clause: Clause;
  /** The rest of the request, statements first. */
  others: Clause[];
  tool: ToolProfile;
}

/** For each parameter, its value; several, where the request lists them for one that takes one. */
type Values = Map<Parameter, Json[]>;

export function fill(
  request: Request,
  clause: Clause,
  others: Clause[],
  tool: ToolProfile,
): Filled {
  const sources = { request, clause, others, tool };
  const values: Values = new Map();
  const leaves = leavesOf(tool.parameters, request);
  const mentions = [clause, ...others].flatMap((source) =>
    mentionsIn(request, source.tokens, tool, source !== clause),
  );
  for (const parameter of leaves) {
    const found = namedValues(sources, parameter);
    if (found.length > 0) values.set(parameter, found);
  }
  const taken = new Set([...values.values()].flat(2).map((value) => String(value).toLowerCase()));
  const free = mentions.filter((mention) => !taken.has(mention.text.toLowerCase()));
  assignMentions(leaves, free, values, sources);
  assignFreeText(leaves, values, sources);

  const listed = leaves.find((parameter) => (values.get(parameter)?.length ?? 0) > 1);
  const variants = (listed && values.get(listed)) ?? [null];
  const calls = variants.map((_, variant) => toArguments(tool.parameters, values, variant));
  const specifics = mentions.filter((mention) => isSpecific(mention, tool)).map(({ text }) => text);
  return { calls, missing: missingFrom(tool.parameters, values), specifics };
}

function isSpecific({ kind, distant, before, tokens }: Mention, tool: ToolProfile): boolean {
  if (distant || tokens.some((token) => tool.weights.has(token.stem))) return false;
  return kind === "id" || kind === "email" || (kind === "name" && before[0]?.kind === "word");
}

function isGroup(parameter: Parameter): boolean {
  return parameter.children.length > 0 && !parameter.isList;
}

function leavesOf(parameters: Parameter[], request: Request): Parameter[] {
  return parameters.flatMap((parameter) =>
    isGroup(parameter) && !request.fields.has(fieldKey(parameter.name))
      ? leavesOf(parameter.children, request)
      : [parameter],
  );
}

/** Values that leave no doubt: labelled ones, the names of choices, and flags. */
function namedValues({ request, clause, others }: Sources, parameter: Parameter): Json[] {
  const labelled = ({ tokens }: Clause): Json | undefined =>
    labelledText(request, tokens, parameter);
  const given = [labelled(clause), request.fields.get(fieldKey(parameter.name))];
  for (const candidate of [...given, ...others.map(labelled)]) {
    const value = candidate === undefined ? undefined : givenValue(candidate, parameter);
    if (value !== undefined) return [value];
  }
  if (parameter.kind === "file") return attachedValues(request, parameter);
  if (parameter.kind === "boolean") {
    const flag = flagIn(clause.tokens, parameter);
    return flag === undefined ? [] : [flag];
  }
  const usable = others.filter(({ mood }) => parameter.required || mood === "statement");
  const choices = [clause, ...usable].map(({ tokens }) => choicesIn(tokens, parameter));
  const found = choices.find((named) => named.length > 0) ?? [];
  if (found.length > 1 && !parameter.isList) return choicesAmong(found, clause.tokens, parameter);
  return parameter.isList && found.length > 0 ? [found] : found;
}

/** The files that the request names, or else the latest. A list takes them all. */
function attachedValues({ files = [], text }: Request, { isList }: Parameter): Json[] {
  const ids = filesMeant(files, text).map(({ file_id }) => file_id);
  if (isList) return ids.length > 0 ? [ids] : [];
  return ids.slice(-1);
}

/** "From EUR to USD" gives one choice to each end. Otherwise each choice is a call of its own. */
function choicesAmong(found: Json[], tokens: Token[], { words }: Parameter): Json[] {
  if (words.includes("from") || words.includes("source")) return found.slice(0, 1);
  if (words.includes("to") || words.includes("target")) return found.slice(-1);
  return found.slice(0, tokens.some((token) => token.lower === "and") ? undefined : 1);
}

/** Best fits first. Equal fits go in order, so that "3, 4 and 5" fills three sides. */
function assignMentions(
  parameters: Parameter[],
  mentions: Mention[],
  values: Values,
  { clause, others }: Sources,
): void {
  // An optional value comes from another question only where this one points back to it.
  const pointsBack = clause.tokens.some((token) =>
    /^(their|his|her|its|they|he|she)$/.test(token.lower),
  );
  const asked = pointsBack ? [] : others.filter(({ mood }) => mood !== "statement");
  const ofOtherAsks = new Set(asked.flatMap(({ tokens }) => tokens));
  const belongsElsewhere = ({ tokens }: Mention): boolean =>
    tokens.some((token) => ofOtherAsks.has(token));
  const pairs = parameters
    .filter((parameter) => !values.has(parameter))
    .flatMap((parameter) =>
      mentions
        .filter((mention) => parameter.required || !belongsElsewhere(mention))
        .map((mention) => ({ parameter, mention, fit: fitOf(mention, parameter) })),
    )
    .filter(({ parameter, fit }) => fit >= ENOUGH[parameter.required ? "required" : "optional"]);
  const priority = ({ parameter, mention, fit }: (typeof pairs)[number]): number =>
    fit + (parameter.required ? 1 : 0) - (mention.distant ? 2 : 0);
  pairs.sort((first, second) => priority(second) - priority(first));

  const used = new Set<Mention>();
  const chosen = new Map<Parameter, Mention>();
  for (const { parameter, mention } of pairs) {
    if (chosen.has(parameter) || used.has(mention)) continue;
    if (valueOf(mention, parameter) === undefined) continue;
    chosen.set(parameter, mention);
    for (const item of parameter.isList ? listFrom(mention) : [mention]) used.add(item);
  }
  for (const [parameter, mention] of chosen) {
    const items = parameter.isList ? listFrom(mention) : alternativesTo(mention, used);
    const found = items
      .map((item) => valueOf(item, parameter))
      .filter((value) => value !== undefined);
    values.set(parameter, parameter.isList ? [found] : found);
  }
}

/** "Paris, Rome and Oslo" lists three places, and "Paris, France" one. */
function alternativesTo(mention: Mention, used: Set<Mention>): Mention[] {
  const items = listFrom(mention);
  const last = items.findLastIndex((item) => item.next?.byAnd) + 1;
  const rest = items.slice(1, last + 1);
  return rest.some((item) => used.has(item)) ? [mention] : [mention, ...rest];
}

function assignFreeText(
  parameters: Parameter[],
  values: Values,
  { request, clause, tool }: Sources,
): void {
  const prose = parameters.filter((parameter) => parameter.kind === "prose" && !parameter.isList);
  const open = prose.filter((parameter) => !values.has(parameter));
  const required = open.filter((parameter) => parameter.required);
  const wanted = required.length > 0 || values.size > 0 ? required : open.slice(0, 1);
  for (const parameter of wanted) {
    const isSearch = parameter.words.includes("query") && clause.mood === "order";
    const text =
      (isSearch && searchText(request, clause, tool)) || freeText(request, clause, parameter, tool);
    if (text) values.set(parameter, [text]);
  }
}

function hasValue(parameter: Parameter, values: Values): boolean {
  return values.has(parameter) || parameter.children.some((child) => hasValue(child, values));
}

function isComplete(parameter: Parameter, values: Values): boolean {
  if (values.has(parameter)) return true;
  const isWanted = parameter.required || hasValue(parameter, values);
  return isGroup(parameter) && isWanted && missingFrom(parameter.children, values).length === 0;
}

function missingFrom(parameters: Parameter[], values: Values): Parameter[] {
  return parameters
    .filter((parameter) => parameter.required && !isComplete(parameter, values))
    .flatMap((parameter) =>
      isGroup(parameter) ? missingFrom(parameter.children, values) : [parameter],
    );
}

function toArguments(parameters: Parameter[], values: Values, variant: number): JsonObject {
  const entries = parameters
    .filter((parameter) => isComplete(parameter, values))
    .map((parameter): [string, Json] => {
      const own = values.get(parameter);
      const value = own?.[variant] ?? own?.[0] ?? toArguments(parameter.children, values, variant);
      return [parameter.name, value];
    });
  return Object.fromEntries(entries);
}
