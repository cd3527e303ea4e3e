import type { Json } from "@/lib/core/json";
import type { AttachedFile, AttachedTable, ToolCall } from "@/lib/core/model";
import { fill } from "./fill";
import { boldTitle, escapeText, inline, quote } from "./markdown";
import { bestPassage } from "./passages";
import { preferencesIn } from "./preferences";
import { isQualifier } from "./qualifiers";
import { partsOf, rank } from "./rank";
import { LONGEST_READ, readRequest, textOf, type Clause, type Request } from "./request";
import { readQuestion } from "./table-query";
import type { Token } from "./tokens";
import type { ToolProfile } from "./tool-profile";

export interface Offer {
  tools: ToolProfile[];
  files: AttachedFile[];
  tables: AttachedTable[];
}

export interface Plan {
  calls: Omit<ToolCall, "id">[];
  /** Blocks of Markdown: passages, and what was left undone and why. */
  notes: string[];
  /** Nothing on offer fits any part of the request. */
  isLost?: boolean;
  /** The parts that ask for something, and that nothing on offer fits. */
  needs?: string[];
}

/** What became of one part of a request. */
interface Outcome extends Partial<Plan> {
  /** The tokens that its answer accounts for. Absent if it has no answer. */
  used?: Token[];
  /** The names, numbers and times in it, which must all be accounted for. */
  specifics?: Token[];
  isQuery?: boolean;
}

const MOST_PARTS = 20;
/** A match with this share of the best score is tried when the best lacks an argument. */
const CLOSE = 0.4;
/** A question with this many words of a table is about the table, whatever workflow it also fits. */
const CLEARLY_OF_A_TABLE = 2;
const SMALL_TALK =
  /^(good \w+|(good)?bye|cheers|great|perfect|(thanks? )?(you )?a lot|test(ing)?)$/i;
const TOO_LONG = `I read at most ${LONGEST_READ} characters and ${MOST_PARTS} clauses, so I did nothing.`;

export function plan(asked: Json, offer: Offer, now: Date): Plan {
  const request = readRequest(asked, now);
  // "Always book a window seat" orders nothing now, and "call me Paris" names no city.
  const stated = preferencesIn(request);
  const notes = stated.map(({ content }) => `Noted: ${quote(content)}. I cannot adapt my answers.`);
  const clauses = request.clauses
    .filter((clause) => !stated.some((preference) => preference.clauses.includes(clause)))
    .flatMap((clause) => partsOf(clause, offer.tools));
  if (request.text.length > LONGEST_READ || clauses.length > MOST_PARTS)
    return { calls: [], notes: [TOO_LONG], isLost: true };

  const asks = clauses.filter(({ mood }) => mood !== "statement");
  const parts = asks.length > 0 ? asks : clauses;
  const outcomes = parts.map((part) => serve({ ...request, clauses }, part, offer));
  // How far a qualifier reaches is not known, so one that is left over stops the whole request.
  const corrections = stated.flatMap((it) => (it.kind === "correction" ? it.clauses : []));
  const weighty = [
    ...[...clauses, ...corrections].flatMap(({ tokens }) => tokens.filter(isQualifier)),
    ...outcomes.flatMap(({ specifics = [] }) => specifics),
  ];
  const used = new Set(outcomes.flatMap((outcome) => outcome.used ?? []));
  let unclear = weighty.filter((token) => !used.has(token)).map(({ text }) => text);
  if (outcomes.some(({ isQuery }) => isQuery) && unclear.length === 0) {
    // Any other clause or field may narrow a question about a table, as "Just Berlin." does.
    const unserved = [...clauses, ...stated.flatMap((it) => it.clauses)].filter(
      (clause) => !outcomes[parts.indexOf(clause)]?.calls,
    );
    unclear = unserved.map(({ tokens }) => textOf(request, tokens));
    for (const [name, value] of request.fields) if (typeof value !== "object") unclear.push(name);
  }
  if (unclear.length > 0 && outcomes.some(({ isLost }) => !isLost))
    return { calls: [], notes: [...notes, notUnderstood(unclear)] };
  const calls = outcomes.flatMap((outcome) => outcome.calls ?? []);
  return {
    calls: [...new Map(calls.map((call) => [JSON.stringify(call), call])).values()],
    notes: [...notes, ...outcomes.flatMap((outcome) => outcome.notes ?? [])],
    needs: outcomes.flatMap((outcome) => outcome.needs ?? []),
    isLost: stated.length === 0 && outcomes.every(({ isLost }) => isLost),
  };
}

function notUnderstood(words: string[]): string {
  const quotes = [...new Set(words)].slice(0, MOST_PARTS).map(quote).join(", ");
  return `I did not understand ${quotes}, so I left that request undone. It takes a language model.`;
}

function serve(request: Request, part: Clause, offer: Offer): Outcome {
  const text = textOf(request, part.tokens);
  const files = namedOrAll(offer.files, text);
  const tables = namedOrAll(offer.tables, text);
  const readings = tables.map((table) => ({ name: table.tool, ...readQuestion(text, table) }));
  const query = readings.findLast(({ sql }) => sql);
  if (query) {
    const call = { name: query.name, arguments: { sql: query.sql } };
    return { calls: [call], used: part.tokens, isQuery: true };
  }
  const score = Math.max(0, ...readings.map((reading) => reading.score));
  const call = score < CLEARLY_OF_A_TABLE && callWorkflow(request, part, { ...offer, files });
  if (call && call.used) return call;
  const passage = bestPassage(text, files);
  if (passage) {
    const lead = `The closest passage in **${inline(passage.file.name)}**:`;
    const words = new Set(passage.text.toLowerCase().match(/\p{L}+/gu));
    const used = part.tokens.filter(({ lower }) => words.has(lower));
    return { notes: [lead, escapeText(passage.text).replace(/^/gm, "> ")], used };
  }
  const none = `I found no workflow${files.length > 0 ? " or passage" : ""} for ${quote(text)}.`;
  if (call) return call;
  if (score > 0) return { notes: [notUnderstood([text])], isLost: true };
  const asksSomething = part.tokens.some(({ topical }) => topical) && !SMALL_TALK.test(text);
  return { notes: [none], isLost: true, needs: asksSomething ? [text] : [] };
}

function namedOrAll<Item extends Pick<AttachedFile, "file">>(items: Item[], text: string): Item[] {
  const named = items.filter(({ file }) => text.toLowerCase().includes(file.name.toLowerCase()));
  return named.length > 0 ? named : items;
}

function callWorkflow(request: Request, part: Clause, { tools, files }: Offer): Outcome | null {
  const matches = rank(part, tools).filter(({ confident }) => confident);
  const { score: highest = 0, fit: bestFit } = matches[0] ?? {};
  // A tool that acts, or that needs nothing, never stands in for the best.
  const mayStandIn = ({ action, parameters }: ToolProfile): boolean =>
    !action && parameters.some(({ required }) => required);
  const candidates = matches
    .filter(
      ({ tool, score, fit }) => fit === bestFit || (score >= highest * CLOSE && mayStandIn(tool)),
    )
    .map((match) => ({ ...match, ...fill({ request, part, tool: match.tool, files }) }));
  const [chosen = candidates[0], next] = candidates.filter(({ missing }) => !missing);
  if (!chosen) return null;
  const { tool, values, missing, used, specifics } = chosen;
  const fits = `${quote(textOf(request, part.tokens))} looks like a job for ${boldTitle(tool.name)}`;
  if (missing?.kind === "file") return { notes: [`${fits}, which needs a file. Attach one.`] };
  if (missing) return { notes: [`${fits}, but I found no value for ${inline(missing.name)}.`] };
  if (next?.fit === chosen.fit)
    return { notes: [`${fits}, or for ${boldTitle(next.tool.name)}. Name the one you mean.`] };
  return { calls: [{ name: tool.name, arguments: values }], used, specifics };
}
