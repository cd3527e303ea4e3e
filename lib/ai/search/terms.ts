// Text as search sees it, in any script.
import { stemmer } from "stemmer";

/** Stored term counts are those of one version of these rules, and are made again for another. */
export const TERMS_VERSION = 1;

const LONGEST_WORD = 40;
/** Words that begin alike mostly mean alike, which stands in for a stemmer in other languages. */
const PREFIX_LENGTH = 5;
const PREFIX_MARK = "*";

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
/** A run is bounded because the segmenter's cost grows faster than its input. */
const RUNS = new RegExp(`([${UNSPACED}]{1,500})|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+`, "gu");
const CAMEL_HUMP = /(?<=\p{Ll}{2})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;
/** The accents of Latin, Greek and Cyrillic, and the vowel signs of Hebrew and Arabic. */
const OPTIONAL_MARKS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]|\u0640/g;
const ARABIC_ARTICLE = /^(?:[وبكف]?ال|لل)(?=..)/;
const HANGUL = /^\p{sc=Hangul}{3}/u;

const STOP_WORDS = new Set(
  `a about also am an and any are as at be been being but by can could did do does for from had has
  have he her him his how i if in into is it its me my of on or our please s she should so some such
  t than that the their them then there these they this those to us was we were what when where
  which who whom why will with would you your`.split(/\s+/),
);

const MOST_REMEMBERED = 50_000;
const remembered = new Map<string, string[]>();
let segmenter: Intl.Segmenter | undefined;

/** The terms of a text, in order and with repeats. One word may give several. */
export function searchTerms(text: string): string[] {
  const terms: string[] = [];
  for (const [run, unspaced] of text.normalize("NFKC").matchAll(RUNS)) {
    terms.push(...(unspaced ? segmented(run) : termsOfWord(run)));
  }
  return terms;
}

/** Each three letters in a row of the text's words. They match across typing errors and compounds. */
export function fragmentsOf(text: string): string[] {
  return searchTerms(text).flatMap((term) => {
    if (isPartial(term)) return [];
    const padded = ` ${term} `;
    return Array.from({ length: term.length }, (_, start) => padded.slice(start, start + 3));
  });
}

/** Such a term is weaker evidence than a whole word. */
export function isPartial(term: string): boolean {
  return term.endsWith(PREFIX_MARK);
}

/** The text with spaces between the words of scripts that write none. */
export function withSpaces(text: string): string {
  return text.replace(RUNS, (run, unspaced) => (unspaced ? ` ${wordsOfRun(run).join(" ")} ` : run));
}

function wordsOfRun(run: string): string[] {
  segmenter ??= new Intl.Segmenter("und", { granularity: "word" });
  return [...segmenter.segment(run)].filter((it) => it.isWordLike).map((it) => it.segment);
}

/** A dictionary may cut a name one way here and another there. Pairs of characters match anyway. */
function segmented(run: string): string[] {
  const pairs = Array.from(run.matchAll(/(?=(\p{sc=Han}{2}))/gu), ([, two]) => two + PREFIX_MARK);
  return [...wordsOfRun(run), ...pairs];
}

function termsOfWord(word: string): string[] {
  if (word.length > LONGEST_WORD) return [word.slice(0, LONGEST_WORD).toLowerCase()];
  const known = remembered.get(word);
  if (known) return known;
  const parts = word.split(CAMEL_HUMP);
  // "PayPal" is found by "paypal", and "getDueDate" by "due date".
  const terms = (parts.length > 1 ? [word, ...parts] : parts).flatMap(formsOf);
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  // A copy, since a slice would keep its whole document in memory.
  remembered.set(structuredClone(word), structuredClone(terms));
  return terms;
}

function formsOf(word: string): string[] {
  const lower = word.toLowerCase().normalize("NFD").replace(OPTIONAL_MARKS, "").normalize("NFC");
  const plain = lower.replaceAll("ß", "ss").replaceAll("ı", "i").replace(ARABIC_ARTICLE, "");
  if (plain === "" || STOP_WORDS.has(plain)) return [];
  const stem = /^[a-z]+$/.test(plain) ? stemmer(plain) : plain;
  if (/\d/.test(plain)) return [stem];
  // Korean joins its particles to a word, and most of its words have two syllables.
  if (HANGUL.test(plain)) return [stem, plain.slice(0, 2)];
  return [stem, stem.slice(0, PREFIX_LENGTH) + PREFIX_MARK];
}
