// Brings the parsers of JSON and YAML with it, so it is loaded on first use.
import { stringify } from "yaml";
import { messageOf, type Problem } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { DEFAULT_LIMITS } from "@/lib/core/limits";
import { lineFinder } from "@/lib/core/workflow/problem-lines";
import { asDocument, readDocument } from "@/lib/core/workflow/read-document";
import { faultAt, readJsonSource, type SourceFault } from "./json-source";
import { showJson } from "./readers";

export type SourceFormat = "json" | "yaml";

/** The server's limits may have been raised, and it checks them when the draft is saved. */
const NO_LIMITS = {
  ...DEFAULT_LIMITS,
  documentBytes: Infinity,
  documentNodes: Infinity,
  documentFields: Infinity,
  jsonDepth: Infinity,
};

export function writeSource(draft: JsonObject, format: SourceFormat): string {
  if (format === "json") return showJson(draft);
  return stringify(draft, { aliasDuplicateObjects: false, lineWidth: 0 });
}

export function readSource(
  text: string,
  format: SourceFormat,
): { value: JsonObject } | { fault: SourceFault } {
  try {
    if (format === "yaml") return { value: readDocument(text, NO_LIMITS) };
    const read = readJsonSource(text);
    return "fault" in read ? read : { value: asDocument(read.value, NO_LIMITS) };
  } catch (error) {
    const message = messageOf(error);
    const line = Number(/^Line (\d+)/.exec(message)?.[1] ?? 1);
    return { fault: { line, offset: startOfLine(text, line), message } };
  }
}

export function locateProblems(text: string, problems: readonly Problem[]): SourceFault[] {
  if (problems.length === 0) return [];
  const lineOf = lineFinder(text);
  return problems.map((problem) =>
    faultAt(text, startOfLine(text, lineOf(problem)), problem.message),
  );
}

/** Past its indentation, so that the mark is on its first word. */
function startOfLine(text: string, line: number): number {
  const start = text.split("\n", line - 1).reduce((sum, it) => sum + it.length + 1, 0);
  return start + text.slice(start).search(/[^ \t-]|$/);
}
