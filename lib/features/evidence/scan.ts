import { dateAt } from "./dates";
import { numberAt, usesDecimalComma } from "./numbers";
import { matchAt, WORD, type Token } from "./token";

const NEXT_WORD = new RegExp(WORD, "gu");
const WHOLE_WORD = new RegExp(String.raw`${WORD}+(?:(?:-|_+|(?<=\d)\.(?=\d))${WORD}+)*`, "uy");
const CURRENCY_CODE = /(?:USD|EUR|GBP|CHF)(?=[1-9]\d{0,8}[.,]\d)/y;
const LIST_NUMBER = /(?<=^[ \t>]{0,24}(?:#{1,6} )?(?:\*\*)?)\d{1,3}[.)](?:\*\*)?[ \t]+(?=\S)/my;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** The numbers, dates and ids of a text, in order. Each is a whole token, and none overlap. */
export function* scan(written: string): Generator<Token> {
  // Models like typographic hyphens, and spaces that do not break. The offsets stay the same.
  const text = written
    .replace(/[\u2010\u2011]/g, "-")
    .replace(/(?<!\d)[\u00a0\u202f]|[\u00a0\u202f](?!\d{3})/g, " ");
  const hasDecimalComma = usesDecimalComma(text);
  let position = 0;
  for (;;) {
    const start = matchAt(NEXT_WORD, text, position)?.index;
    if (start === undefined) return;
    const skipped = matchAt(LIST_NUMBER, text, start) ?? matchAt(CURRENCY_CODE, text, start);
    if (skipped) {
      position = start + skipped[0].length;
      continue;
    }
    const value =
      dateAt(text, start) ?? numberAt(text, start, hasDecimalComma) ?? wordAt(text, start);
    if (value.wants.length > 0) yield { ...value, start: Math.max(value.start, position) };
    position = value.end;
  }
}

/** A word with a digit in it is an id. Any other has no keys. */
function wordAt(text: string, start: number): Token {
  const word = matchAt(WHOLE_WORD, text, start)?.[0] ?? text.charAt(start);
  const keys = /\d/.test(word) || UUID.test(word) ? [`id:${word.toLowerCase()}`] : [];
  return { kind: "id", start, end: start + word.length, wants: keys, offers: keys };
}
