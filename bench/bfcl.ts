// Reads the files of the Berkeley Function Calling Leaderboard.
import { readFileSync } from "node:fs";
import path from "node:path";
import { isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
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

/** Text is compared without case, spaces or punctuation. */
function isSame(given: Json, accepted: Json): boolean {
  if (typeof given === "string" && typeof accepted === "string") {
    const bare = (text: string): string => text.toLowerCase().replace(/[\s,./_*^-]/g, "");
    return bare(given) === bare(accepted);
  }
  if (Array.isArray(given) && Array.isArray(accepted)) {
    const sameLength = given.length === accepted.length;
    return sameLength && given.every((item, position) => isSame(item, accepted[position] ?? null));
  }
  if (isJsonObject(given) && isJsonObject(accepted)) return areAccepted(given, accepted);
  return given === accepted;
}

export function areAccepted(given: JsonObject, accepted: JsonObject): boolean {
  return Object.keys({ ...given, ...accepted }).every((name) => {
    const options = accepted[name];
    return Array.isArray(options) && options.some((option) => isSame(given[name] ?? "", option));
  });
}
