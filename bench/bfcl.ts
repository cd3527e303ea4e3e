// Reads the files of the Berkeley Function Calling Leaderboard.
import { readFileSync } from "node:fs";
import path from "node:path";
import type { Json } from "@/lib/core/json";
import type { ToolSpec } from "@/lib/core/model";

export interface Question {
  id: string;
  question: { role: string; content: string }[][];
  function: ToolSpec[];
}

export interface Answer {
  id: string;
  /** By tool and argument, the accepted values. `""` among them means it may be left out. */
  ground_truth: Record<string, Record<string, Json[]>>[];
}

/** Its types that JSON Schema lacks. `any` becomes no type at all. */
const TYPES = new Map([
  ["dict", "object"],
  ["float", "number"],
  ["tuple", "array"],
  ["any", undefined],
]);

export function dataFolder(script: string): string {
  const folder = process.argv[2];
  if (folder) return folder;
  console.error(`Usage: npx tsx bench/${script}.ts <folder that holds BFCL_v4_multiple.json>`);
  process.exit(2);
}

export function readQuestions(folder: string, category: string): Question[] {
  return linesOf(path.join(folder, `BFCL_v4_${category}.json`)).map((line) =>
    JSON.parse(line, toJsonSchemaType),
  );
}

/** The answers to `multiple`, by question. */
export function readAnswers(folder: string): Map<string, Answer> {
  const lines = linesOf(path.join(folder, "possible_answer", "BFCL_v4_multiple.json"));
  const answers = lines.map((line): Answer => JSON.parse(line));
  return new Map(answers.map((answer) => [answer.id, answer]));
}

function linesOf(file: string): string[] {
  return readFileSync(file, "utf8").trim().split("\n");
}

function toJsonSchemaType(key: string, value: unknown): unknown {
  return key === "type" && typeof value === "string" && TYPES.has(value) ? TYPES.get(value) : value;
}
