// Tells whether a text says what a note says, by the words that they share.
import { abridged } from "@/lib/core/json";

const EXCERPT_LENGTH = 300;

/** Words that a note is phrased with, and that say nothing of what it claims. */
const FRAMING = new Set(
  `a an the and or but of to in on at for from with by as than that this it its is are was be been am has have had do does
   i i'm me my we our you your he she they them their his her user user's person assistant s
   prefer prefers preferred preference want wants like likes wish wishes would should please always now rather
   answer answers answered reply replies response responses respond use uses used given`.split(
    /\s+/,
  ),
);
const NEGATION = /^(?:not|no|never|without|instead|than|stop|\w+n't|(?:dislike|avoid|hate)s?)$/;
const ENDS_NEGATION = /^(?:but|i|i'm)$/;
const NUMBER =
  /\p{N}|^(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty)$/u;

const CLAUSE_END = /(?<=[.!?;,؟])(?=[\s"])|(?<=[。！？；，\n])/;

const segmenter = new Intl.Segmenter("en", { granularity: "word" });

interface Term {
  key: string;
  /** A number or a name, which no paraphrase changes. */
  isExact: boolean;
}

/** A text in passages, in which notes are looked up. */
export class SourceText {
  /** The first passage that holds each term. */
  private readonly places = new Map<string, number>();

  private readonly passages: string[];

  constructor(text: string, counts: (clause: string) => boolean = () => true) {
    this.passages = clausesOf(text).filter(counts);
    for (const [place, passage] of this.passages.entries()) {
      const keys = wordsOf(passage).flatMap((word) => [exactKey(word), stemKey(word)]);
      for (const key of keys) if (!this.places.has(key)) this.places.set(key, place);
    }
  }

  /** The passages behind a note, if they hold all its numbers and names, and most of its words. */
  excerptFor(note: string): string | null {
    const terms = termsOf(note);
    const found = terms.flatMap(({ key }) => this.places.get(key) ?? []);
    const lacksExact = terms.some(({ key, isExact }) => isExact && !this.places.has(key));
    if (lacksExact || found.length <= terms.length / 2) return null;
    const passages = [...new Set(found)].sort((a, b) => a - b).map((place) => this.passages[place]);
    return abridged(passages.join(" "), EXCERPT_LENGTH);
  }

  /** Whether it has any word of the note, negated or not. */
  mentions(note: string): boolean {
    return wordsOf(note).some((word) =>
      [true, false].some((isNegated) => this.places.has(stemKey({ ...word, isNegated }))),
    );
  }
}

function clausesOf(text: string): string[] {
  return text.split(CLAUSE_END).flatMap((clause) => clause.trim() || []);
}

interface Word {
  text: string;
  isName: boolean;
  /** "Not German" is no source for "German". */
  isNegated: boolean;
}

function termsOf(note: string): Term[] {
  return clausesOf(note)
    .flatMap(wordsOf)
    .map((word) => {
      const isExact = word.isName || NUMBER.test(word.text);
      return { key: isExact ? exactKey(word) : stemKey(word), isExact };
    });
}

function wordsOf(clause: string): Word[] {
  // These join words in JSON: its keys, its lists of numbers and its escaped line breaks.
  const spaced = clause
    .normalize("NFKC")
    .replace(/[_,:]|\\n/g, " ")
    .replaceAll("’", "'");
  const words: Word[] = [];
  let isNegated = false;
  for (const { segment, isWordLike, index } of segmenter.segment(spaced)) {
    const text = segment.toLowerCase().replace(/'s$/, "");
    if (NEGATION.test(text)) isNegated = true;
    else if (ENDS_NEGATION.test(text)) isNegated = false;
    else if (isWordLike && !FRAMING.has(text))
      words.push({ text, isName: index > 0 && /^\p{Lu}/u.test(segment), isNegated });
  }
  return words;
}

function exactKey({ text, isNegated }: Word): string {
  return `${isNegated ? "not " : ""}=${text}`;
}

/** A word's first letters stand for its stem, in any language. */
function stemKey({ text, isNegated }: Word): string {
  return `${isNegated ? "not " : ""}${text.replace(/s$/, "").slice(0, 4)}`;
}
