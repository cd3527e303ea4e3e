import { isFiller, MONTHS, stem, wordSet } from "./words";

export interface Token {
  kind: keyof typeof PATTERNS;
  /** As written, but without the quotation marks or the `'s`. */
  text: string;
  lower: string;
  /** Empty unless it is a word. */
  stem: string;
  /** A word that carries meaning. */
  topical: boolean;
  /** A number's amount, or a date as YYYY-MM-DD. Absent where that is not certain. */
  value?: number | string;
  start: number;
  end: number;
}

const SMALL_NUMBERS = [...wordSet("zero one two three four five six seven eight nine ten")];
const LARGE_NUMBER = /^((twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|[mb]illion)$/;
const NEAR_DAYS = ["yesterday", "today", "tomorrow"];
const MONTH = `(?:${MONTHS.join("|")})`;
const DAY = String.raw`\d{1,2}(?:st|nd|rd|th)?`;
const END = String.raw`(?![\p{L}\p{N}])`;

/** Every repetition that can fail is bounded, so a scan is linear in the text. */
const PATTERNS = {
  quoted: String.raw`"[^"\n]{1,2000}"|“[^“”]{1,2000}”|(?<![\p{L}\p{N}])'[^'\n]{1,200}'${END}`,
  url: String.raw`https?://[^\s<>"]{0,2000}[^\s<>".,;:!?)']`,
  email: String.raw`[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}`,
  date: String.raw`(?:\d{4}-\d\d-\d\d|(?:${DAY} ${MONTH}|${MONTH} ${DAY})(?:,? \d{4})?|${NEAR_DAYS.join("|")})${END}`,
  id: String.raw`(?:[a-z][a-z_-]{0,15}\d[\w-]{0,40}|\d{1,4}(?:[/.]\d{1,4}){2,3}|\d{1,8}(?:[-:/]\d{1,8}){1,4}|\d{1,9}(?:k|bn))${END}`,
  number: String.raw`(?:(?<![\p{L}\p{N}])-)?(?:\d{1,3}(?:,\d{3}){1,6}(?!\d)|\d+)(?:\.\d+)?`,
  word: String.raw`[\p{L}\p{M}]+(?:['’]\p{L}+)?`,
  mark: String.raw`[<>]=|\n|\S`,
};
const KINDS = Object.keys(PATTERNS) as Token["kind"][];
const TOKEN = new RegExp(KINDS.map((kind) => `(${PATTERNS[kind]})`).join("|"), "giu");

export function tokenize(text: string, now: Date): Token[] {
  return [...text.matchAll(TOKEN)].map((match): Token => {
    const kind = KINDS.find((_, position) => match[position + 1] !== undefined) ?? "mark";
    const place = { start: match.index, end: match.index + match[0].length };
    let text = kind === "quoted" ? match[0].slice(1, -1) : match[0];
    if (kind === "word") text = text.replace(/['’](s|m|re|ve|ll|d)$/i, "");
    const lower = text.toLowerCase().replace(NEGATED_VERB, "not");
    const token = { kind, text, lower, stem: "", topical: false, ...place };
    if (kind === "number") return { ...token, value: readNumber(text) };
    if (kind === "date") return { ...token, value: readDate(lower, now) };
    if (kind !== "word") return token;
    if (LARGE_NUMBER.test(lower)) return { ...token, kind: "number" };
    if (SMALL_NUMBERS.includes(lower))
      return { ...token, kind: "number", value: SMALL_NUMBERS.indexOf(lower) };
    return { ...token, stem: stem(lower), topical: lower.length > 1 && !isFiller(lower) };
  });
}

export const NEGATED_VERB = /^(\p{L}{2,6}n['’]t|cannot|(do|does|did|is|are|wo|ca)nt)$/iu;

function readNumber(text: string): number | undefined {
  const value = Number(text.replaceAll(",", ""));
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : undefined;
}

function readDate(text: string, now: Date): string | undefined {
  const numbers = (text.match(/\d+/g) ?? []).map(Number);
  const named = MONTHS.findIndex((month) => text.includes(month)) + 1;
  const [year = now.getFullYear(), month = now.getMonth() + 1, day] = named
    ? [numbers[1], named, numbers[0]]
    : numbers;
  const nearDay = now.getDate() + NEAR_DAYS.indexOf(text) - 1;
  const date = new Date(Date.UTC(year, month - 1, day ?? nearDay));
  const exists = day === undefined || date.getUTCMonth() === month - 1;
  return exists ? date.toISOString().slice(0, 10) : undefined;
}

export function isCapitalised(token: Token | undefined): boolean {
  return token?.kind === "word" && /^\p{Lu}/u.test(token.text);
}
