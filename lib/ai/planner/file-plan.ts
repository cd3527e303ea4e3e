import { isQueryTool } from "@/lib/ai/agent/attachments/wording";
import type { ToolSpec } from "@/lib/core/model";
import { filesMeant, type AttachedFile } from "./attached";
import { escapeText, inline } from "./markdown";
import { bestPassage } from "./passages";
import type { Plan } from "./plan";
import { proseIn, readRequest } from "./request";
import { writeQuery, type Query } from "./sql";
import { tableOf, type TableProfile } from "./table-profile";

const MOST_LISTED = 10;
const MOST_QUESTIONS = 10;
/** A question that names this much of a table is about the table, whatever workflow it also fits. */
const CLEARLY_OF_A_TABLE = 2;

/** Answers from the attachments each sentence that is theirs, and leaves the rest to `planCalls`. */
export function planWithFiles(
  request: string,
  files: AttachedFile[],
  offered: ToolSpec[],
  planCalls: (text: string) => Plan,
): Plan {
  const tables = offered
    .filter(({ name }) => isQueryTool(name))
    .flatMap((tool) => tableOf(tool) ?? []);
  const queries: Query[] = [];
  const quotes: string[] = [];
  const sentences = proseIn(request).split(/(?<=[.?!]\s|\n)/);
  const wanted = new Set(planCalls(request).calls.map(({ name }) => name));
  const left = sentences.filter((sentence, index) => {
    if (index >= MOST_QUESTIONS || sentence.trim() === "") return true;
    const { calls, gaps, noted } = planCalls(sentence);
    const sent = JSON.stringify(calls);
    if (noted.length > 0 || files.some(({ file_id }) => sent.includes(file_id))) return true;
    // Another sentence may hold the value that this one lacks.
    const isServed =
      calls.length > 0 || gaps.some((gap) => gap.kind === "unfilled" && wanted.has(gap.tool));
    const query = bestQuery(sentence, tables);
    if (query && (!isServed || query.score >= CLEARLY_OF_A_TABLE)) {
      queries.push(query);
      return false;
    }
    const isAside = sentences.length > 1 && isStatement(sentence);
    const passage = isServed || isAside ? null : bestPassage(sentence, filesMeant(files, sentence));
    if (!passage) return true;
    const lead = passage.isMatch
      ? "The closest passage in"
      : "I cannot summarise. This is the start of";
    quotes.push(
      `${lead} **${inline(passage.file)}**:`,
      escapeText(passage.text.replace(/^#+ /gm, "")).replace(/^/gm, "> "),
    );
    return false;
  });
  const planned = planCalls(left.length === sentences.length ? request : left.join(""));
  const calls = [
    ...planned.calls,
    ...queries.map(({ tool, sql }) => ({ name: tool, arguments: { sql } })),
  ];
  const remarks = [...quotes, ...queries.flatMap(describeIgnored)];
  const isLost = calls.length + quotes.length + planned.noted.length === 0;
  return { ...planned, calls, remarks: isLost ? describeFiles(files, tables) : remarks };
}

/** It asks nothing, and may supply a value to another sentence. */
function isStatement(sentence: string): boolean {
  return readRequest(sentence, new Date(0)).clauses.every(({ mood }) => mood === "statement");
}

/** Of equals, the table that was attached last. */
function bestQuery(question: string, tables: TableProfile[]): Query | undefined {
  const queries = tables.toReversed().flatMap((table) => writeQuery(question, table) ?? []);
  return queries.sort((first, second) => second.score - first.score)[0];
}

function describeIgnored({ ignored }: Query): string[] {
  if (ignored.length === 0) return [];
  const words = ignored.slice(0, MOST_LISTED).map((word) => `“${inline(word)}”`);
  return [
    `The query takes no account of ${words.join(", ")}. Understanding that takes a language model.`,
  ];
}

function describeFiles(files: AttachedFile[], tables: TableProfile[]): string[] {
  const ofTables = tables.map(({ name, columns }) => {
    const names = inline(columns.map((column) => column.name).join(", "));
    return `- **${inline(name)}**: ask for a count, total, average, highest, lowest or top few, and name its columns: ${names}.`;
  });
  const ofOthers = files
    .filter(({ given_as }) => given_as !== "tables")
    .map(({ name, given_as, problems = [] }) => {
      const known =
        given_as === "image"
          ? "I cannot see images."
          : "no passage shares a word with your question.";
      return `- **${inline(name)}**: ${given_as === "nothing" ? inline(problems.join(" ")) : known}`;
    });
  return [
    "I could not answer that from the attachments.",
    [...ofTables, ...ofOthers].slice(-MOST_LISTED).join("\n"),
  ];
}
