import { abridged } from "@/lib/core/json";
import type { AttachedFile } from "@/lib/core/model";
import { termsOf } from "./words";

const PASSAGE_LENGTH = 500;

/** The passage that shares the most, and the rarest, words with the question. */
export function bestPassage(question: string, files: AttachedFile[]): AttachedFile | undefined {
  const passages = files.toReversed().flatMap((attached) =>
    passagesOf(attached.text).map((text) => ({
      ...attached,
      text,
      terms: termsOf(text),
      score: 0,
    })),
  );
  for (const term of termsOf(question)) {
    const holders = passages.filter(({ terms }) => terms.has(term));
    for (const holder of holders) holder.score += Math.log(1 + passages.length / holders.length);
  }
  return passages.filter(({ score }) => score > 0).sort((one, other) => other.score - one.score)[0];
}

/** Paragraphs, with a heading joined to what follows it and a long one split between sentences. */
function passagesOf(text: string): string[] {
  const passages = [""];
  for (const piece of text.split(/(?<=[.!?。]\s|\n)/)) {
    const current = passages.pop() ?? "";
    const endsParagraph = piece.trim() === "" && /[.!?。]$/.test(current.trimEnd());
    const isFull = endsParagraph || current.length + piece.length > PASSAGE_LENGTH;
    passages.push(...(isFull ? [current, piece] : [current + piece]));
  }
  return passages.map((passage) => abridged(passage.trim(), 2 * PASSAGE_LENGTH));
}
