import { stemsOf, type ColumnProfile, type TableProfile } from "./table-profile";
import { isFiller, stem } from "./words";

const LONGEST_QUESTION = 1000;
const WORD = /"[^"]+"|“[^”]+”|(?<!\S)'[^']+'|-?[\p{L}\p{N}]+(?:[-.,/@'’][\p{L}\p{N}]+)*|[<>]=?|=/gu;

export interface Word {
  /** Without its quotes. */
  text: string;
  lower: string;
  isQuoted: boolean;
  /** The column that it names. */
  column?: ColumnProfile;
  /** The query accounts for it. */
  isUsed: boolean;
}

/** The words of a question, with each mention of a column made one word. */
export function wordsAbout(question: string, table: TableProfile): Word[] {
  const words = (question.slice(0, LONGEST_QUESTION).match(WORD) ?? []).map((found): Word => {
    const isQuoted = /^["“']/.test(found);
    const text = isQuoted ? found.slice(1, -1) : found.replace(/['’]s$/, "");
    return { text, lower: text.toLowerCase(), isQuoted, isUsed: false };
  });
  const longestFirst = table.columns.toSorted(
    (first, second) => second.stems.length - first.stems.length,
  );
  for (const column of longestFirst) markWhole(words, column);
  for (const word of words.filter(({ column, isQuoted }) => !column && !isQuoted)) {
    // "Price" means "unit price" where no other column ends so.
    const fitting = table.columns.filter(({ stems }) => stems.at(-1) === stem(word.lower));
    if (fitting.length === 1 && !isFiller(word.lower) && word.lower !== "number")
      word.column = fitting[0];
  }
  return words;
}

function markWhole(words: Word[], column: ColumnProfile): void {
  const wanted = column.stems.join(" ");
  for (let start = 0; wanted && start < words.length; start++) {
    for (let length = 1; length <= column.stems.length; length++) {
      const run = words.slice(start, start + length);
      const [first] = run;
      if (!first || run.some((word) => word.column)) break;
      const text = run.map((word) => word.text).join(" ");
      if (stemsOf(text).join(" ") !== wanted) continue;
      words.splice(start, length, { ...first, text, lower: text.toLowerCase(), column });
      break;
    }
  }
}

/** Finds the first unused word that fits, and marks it as used. */
export function take(
  words: Word[],
  fits: (word: Word, index: number) => boolean,
): Word | undefined {
  const word = words.find((candidate, index) => !candidate.isUsed && fits(candidate, index));
  if (word) word.isUsed = true;
  return word;
}
