import { DATE_PATTERN, readDate } from "./dates";
import { isFiller, stem } from "./words";

export type TokenKind = "quoted" | "url" | "email" | "date" | "id" | "number" | "word" | "mark";

export interface Token {
  kind: TokenKind;
  /** As written, but without the quotation marks or the `'s`. */
  text: string;
  lower: string;
  /** The stem of a word; empty for other kinds. */
  stem: string;
  /** A word that carries meaning. */
  topical: boolean;
  /** A number's amount, or a date as YYYY-MM-DD. */
  value?: number | string;
  start: number;
  end: number;
}

const NUMBER_WORDS = `zero one two three four five six seven eight nine ten eleven twelve thirteen
  fourteen fifteen sixteen seventeen eighteen nineteen twenty`.split(/\s+/);

const SCALES = new Map(
  Object.entries({ k: 1e3, thousand: 1e3, M: 1e6, million: 1e6, bn: 1e9, billion: 1e9 }),
);

const END = "(?![\\p{L}\\p{N}])";

/** Every repetition that can fail is bounded, so a scan is linear in the text. */
const PATTERNS: Record<TokenKind, string> = {
  quoted: `"[^"\\n]{1,2000}"|“[^“”]{1,2000}”|\`[^\`]{1,2000}\`|(?<![\\p{L}\\p{N}])['‘](?:[^'‘’\\n]|['’](?=\\p{L})){1,200}['’]${END}`,
  url: 'https?://[^\\s<>"]{0,2000}[^\\s<>".,;:!?)\']',
  email: "[\\w.+-]{1,64}@[\\w-]{1,63}(?:\\.[\\w-]{1,63}){1,8}",
  date: `(?:${DATE_PATTERN})${END}`,
  id: `(?:[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}|[a-z][a-z_-]{0,15}\\d[\\w-]{0,40}|\\d{1,4}(?:[/.]\\d{1,4}){2,3}|\\d{1,2}:\\d\\d|\\d{3,8}(?:-\\d{2,8}){1,4})${END}`,
  number: `(?:(?<![\\p{L}\\p{N}])-)?(?:\\d{1,3}(?:,\\d{3}){1,6}(?!\\d)|\\d+)(?:\\.\\d+)?(?:e-?\\d{1,3})?(?:(?:st|nd|rd|th)${END})?`,
  word: `(?:\\p{L}\\.){2,6}|[\\p{L}\\p{M}]+(?:['’]\\p{L}+)?`,
  mark: "\\n|[^\\s]",
};

const KINDS = Object.keys(PATTERNS) as TokenKind[];
const TOKEN = new RegExp(KINDS.map((kind) => `(${PATTERNS[kind]})`).join("|"), "giu");

export function tokenize(text: string, now: Date): Token[] {
  const tokens: Token[] = [];
  for (const match of text.matchAll(TOKEN)) {
    const kind = KINDS.find((_, position) => match[position + 1] !== undefined) ?? "mark";
    const token = toToken(kind, match[0], match.index, now);
    if (!scaleAmount(tokens.at(-1), token)) tokens.push(token);
  }
  return tokens;
}

function toToken(kind: TokenKind, written: string, start: number, now: Date): Token {
  let text = kind === "quoted" ? written.slice(1, -1) : written;
  if (kind === "word") text = text.replace(/['’](s|m|re|ve|ll|d)$/i, "");
  const lower = text.toLowerCase().replace(/^\p{L}{2,6}n['’]t$/u, "not");
  const token = { kind, text, lower, stem: "", topical: false, start, end: start + written.length };
  if (kind === "number") return { ...token, value: parseFloat(text.replaceAll(",", "")) };
  if (kind === "date") return { ...token, value: readDate(text, now) ?? undefined };
  if (kind !== "word") return token;
  const spelt = NUMBER_WORDS.indexOf(lower);
  if (spelt >= 0) return { ...token, kind: "number", value: spelt };
  return { ...token, stem: stem(lower), topical: lower.length > 1 && !isFiller(lower) };
}

/** Folds "million", or the k of 5k, into the number before it. */
function scaleAmount(amount: Token | undefined, next: Token): boolean {
  const scale = SCALES.get(next.text);
  if (!scale || typeof amount?.value !== "number") return false;
  if (next.text.length <= 2 && next.start !== amount.end) return false;
  amount.value = Number((amount.value * scale).toPrecision(15));
  amount.end = next.end;
  return true;
}

export function isCapitalised(token: Token): boolean {
  return token.kind === "word" && /^\p{Lu}/u.test(token.text);
}
