import type { JsonObject } from "@/lib/core/json";
import type { ToolSpec } from "@/lib/core/model";
import { readAnswers, readQuestions } from "../bfcl";

export interface Case {
  id: string;
  message: string;
  tools: ToolSpec[];
  /** The one right call, with the accepted values of each argument. Null if no tool fits. */
  expected: { name: string; accepted: JsonObject } | null;
}

/** Evenly spaced questions from `multiple` and from `irrelevance`, so a size always means the same questions. */
export function readSample(folder: string, size: number, multiple = Math.ceil(size / 2)): Case[] {
  const answers = readAnswers(folder);
  const questions = [
    ...evenlySpaced(readQuestions(folder, "multiple"), Math.min(multiple, size)),
    ...evenlySpaced(readQuestions(folder, "irrelevance"), Math.max(size - multiple, 0)),
  ];
  return questions.map(({ id, question, function: tools }) => {
    const [call] = Object.entries(answers.get(id)?.ground_truth[0] ?? {});
    const expected = call ? { name: call[0], accepted: call[1] } : null;
    return { id, message: question[0]?.at(-1)?.content ?? "", tools, expected };
  });
}

function evenlySpaced<Item>(items: Item[], wanted: number): Item[] {
  const count = Math.min(wanted, items.length);
  const places = Array.from({ length: count }, (_, index) => (index + 0.5) / count);
  return places.flatMap((place) => items[Math.floor(place * items.length)] ?? []);
}
