import type { Json, JsonObject } from "@/lib/core/json";
import type { AttachedFile } from "@/lib/core/model";
import { fitOf, mentionsIn, valueOf } from "./mentions";
import { isDescriptive, isQualifier, stanceOn } from "./qualifiers";
import { fieldKey, textOf, trim, type Clause, type Request } from "./request";
import { isCapitalised, type Token } from "./tokens";
import { WEIGHTS, type Parameter, type ToolProfile } from "./tool-profile";
import { isVerb, stem, TIME_WORDS, wordsOf } from "./words";

interface Sources {
  request: Request;
  /** The clause being served. The others may supply values to it. */
  part: Clause;
  tool: ToolProfile;
  files: AttachedFile[];
}

interface Filled {
  values: JsonObject;
  /** The first required parameter that has no value. */
  missing: Parameter | undefined;
  used: Token[];
  specifics: Token[];
}

/** A value, and the tokens that it accounts for. */
type Found = { value: Json; tokens: Token[] };

/** The least fit at which a required parameter takes a mention, and an optional one. */
const ENOUGH = { required: 1, optional: 3 };

export function fill(sources: Sources): Filled {
  const { request, part, tool, files } = sources;
  const found = new Map<string, Found>();
  const used = new Set(part.tokens.filter((token) => tool.nameTerms.has(token.stem)));
  function take({ name, isList }: Parameter, item: Found | undefined): void {
    if (!item || found.has(name)) return;
    found.set(name, { ...item, value: isList ? [item.value].flat() : item.value });
    for (const token of item.tokens) used.add(token);
  }
  const near = [part, ...request.clauses.filter((it) => it !== part && it.mood === "statement")];
  for (const parameter of tool.parameters) {
    const file = parameter.kind === "file" ? files.at(-1)?.file.id : undefined;
    const value = file ?? request.fields.get(fieldKey(parameter.name)) ?? null;
    if (value !== null) take(parameter, { value, tokens: [] });
    take(parameter, near.flatMap(({ tokens }) => namedIn(tokens, parameter))[0]);
  }
  // Best fits first. Equal fits go in order, so that "3, 4 and 5" fills three sides.
  const pairs = request.clauses.flatMap((clause) => {
    const mentions = mentionsIn(request, clause.tokens, tool);
    // An optional value never comes from another question.
    const open = tool.parameters.filter(({ required }) => required || near.includes(clause));
    return open.flatMap((parameter) =>
      mentions.flatMap((mention) => {
        const [fit, value] = [fitOf(mention, parameter), valueOf(mention, parameter)];
        const priority = fit + Number(parameter.required) - (clause === part ? 0 : 2.5);
        const isEnough = fit >= ENOUGH[parameter.required ? "required" : "optional"];
        return isEnough && value !== undefined ? { ...mention, parameter, value, priority } : [];
      }),
    );
  });
  for (const pair of pairs.sort((one, other) => other.priority - one.priority))
    if (!pair.tokens.some((token) => used.has(token))) take(pair.parameter, pair);
  for (const parameter of tool.parameters.filter(({ kind }) => kind === "prose"))
    if (parameter.required || found.size === 0) take(parameter, freeText(parameter, sources));

  const fileNames = files.map(({ file }) => file.name).join(" ");
  const choices = tool.parameters.flatMap((parameter) => namedIn(part.tokens, parameter));
  const specifics = part.tokens.filter((token, at) => {
    if (token.lower === "today" || (token.topical && fileNames.includes(token.text))) return false;
    if (token.kind !== "word") return token.kind !== "mark" || token.text === "%";
    const isAdded = /^(and|,)$/.test(part.tokens.slice(0, at).findLast(isNoArticle)?.lower ?? "");
    const standsOut = isAdded || TIME_WORDS.has(token.lower) || (at > 0 && isCapitalised(token));
    return token.topical && standsOut && (tool.weights.get(token.stem) ?? 0) < 1;
  });
  return {
    values: Object.fromEntries([...found].map(([name, { value }]) => [name, value])),
    missing: tool.parameters.find(({ name, required }) => required && !found.has(name)),
    used: [...used],
    specifics: [...specifics, ...choices.flatMap(({ tokens }) => tokens)],
  };
}

const isNoArticle = ({ lower }: Token): boolean => !/^(the|a|an|my|our)$/.test(lower);

/** A flag, by the words of its name, or the choices that the clause affirms. */
export function namedIn(clause: Token[], { kind, name, choices }: Parameter): Found[] {
  return (kind === "boolean" ? [name] : choices).flatMap((option) => {
    const words = find(String(option), clause);
    const { holds, negation } = words[0] ? stanceOn(words[0], clause) : {};
    if (holds === undefined || (!holds && kind !== "boolean")) return [];
    return { value: kind === "boolean" ? holds : option, tokens: words.concat(negation ?? []) };
  });
}

/** The tokens that spell the phrase, or none. */
export function find(phrase: string, clause: Token[]): Token[] {
  const words = clause.filter(({ kind }) => kind !== "mark");
  const stems = /\d/.test(phrase) ? [] : wordsOf(phrase.replace(/^(is|include)_/, "")).map(stem);
  const spells = (at: number): boolean => stems.every((term, by) => words[at + by]?.stem === term);
  const start = words.findIndex(
    (it, at) => it.text === phrase || (stems[0] && it.topical && spells(at)),
  );
  return start < 0 ? [] : words.slice(start, start + Math.max(stems.length, 1));
}

/** The words of the request that make up a message, something to search for, or a subject. */
function freeText({ name }: Parameter, { request, part, tool }: Sources): Found | undefined {
  const { tokens } = part;
  const isNews = ({ kind, topical, stem }: Token): boolean =>
    (topical || !/word|mark/.test(kind)) && (tool.weights.get(stem) ?? 0) < WEIGHTS.description;
  const leadIn = tokens.findIndex(({ lower }) => /^(about|saying|because|for|[,:])$/.test(lower));
  const subject = trim(tokens.slice(leadIn < 0 ? 1 : leadIn + 1));
  const statements = request.clauses.filter(({ mood }) => mood === "statement");
  let pieces = statements.map((clause) => clause.tokens);
  let counts: typeof isDescriptive = (token, at) => !isQualifier(token, at);
  if (/query$/i.test(name) && part.mood === "order") {
    pieces = [tokens.slice(tokens.findIndex(isNews), tokens.findLastIndex(isNews) + 1)];
  } else if (/(message|question|query|prompt|request|input|task)$/i.test(name)) {
    pieces = [...new Set([...pieces, tokens])];
    // A workflow that only reads can weigh a condition itself. One that acts would act at once.
    if (!tool.action) counts = () => true;
  } else if (part.mood !== "statement") {
    const isObject = isVerb(tokens[0]?.lower ?? "") && pieces.length === 0;
    if ((leadIn >= 0 || isObject) && subject.some(isNews)) pieces = [subject];
    counts = isDescriptive;
  }
  const value = pieces.map((piece) => textOf(request, piece)).join(". ");
  return value ? { value, tokens: pieces.flatMap((piece) => piece.filter(counts)) } : undefined;
}
