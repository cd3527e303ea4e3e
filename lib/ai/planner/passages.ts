import { cutText } from "@/lib/core/json";
import type { AttachedFile } from "./attached";
import { termsOf } from "./words";

const PASSAGE_LENGTH = 500;
const OF_A_DOCUMENT = termsOf(
  "document file pdf attachment attached text page according summarise summary read",
);

export interface Passage {
  file: string;
  text: string;
  /** False for a document's opening, which is given when the question holds nothing to look for. */
  isMatch: boolean;
}

/** The passage that shares the most, and the rarest, words with the question. */
export function bestPassage(question: string, files: AttachedFile[]): Passage | null {
  const passages = files.toReversed().flatMap(({ name, text }) =>
    passagesOf(text ?? "").map((passage) => ({
      file: name,
      text: passage,
      terms: termsOf(passage),
    })),
  );
  const unnamed = files.reduce((text, { name }) => text.replaceAll(name, " "), question);
  const wanted = [...termsOf(unnamed)].filter((term) => !OF_A_DOCUMENT.has(term));
  const scores = passages.map(() => 0);
  for (const term of wanted) {
    const holders = [...passages.keys()].filter((index) => passages[index]?.terms.has(term));
    for (const index of holders)
      scores[index] = (scores[index] ?? 0) + Math.log(1 + passages.length / holders.length);
  }
  const highest = scores.reduce((most, score) => Math.max(most, score), 0);
  const best = passages[scores.indexOf(highest)];
  if (!best || (highest === 0 && wanted.length > 0)) return null;
  return { file: best.file, text: best.text, isMatch: highest > 0 };
}

/** Paragraphs, with a heading joined to what follows it and a long one split between sentences. */
function passagesOf(text: string): string[] {
  const passages: string[] = [];
  let current = "";
  for (const piece of text.split(/(?<=[.!?。]\s|\n)/)) {
    const endsParagraph = piece.trim() === "" && /[.!?。]$/.test(current.trimEnd());
    if (endsParagraph || current.length + piece.length > PASSAGE_LENGTH) {
      passages.push(current);
      current = "";
    }
    current += piece;
  }
  return [...passages, current]
    .map((passage) => cutText(passage.trim(), 2 * PASSAGE_LENGTH))
    .filter(Boolean);
}
