import { matchAt, WORD, type Token } from "./token";

// Groups are counted, so that a long list is not read again from each of its items.
const POINTED = String.raw`[1-9]\d{0,2}(?:[,'’\u00a0\u202f]\d{3}){1,9}(?:\.\d+)?|[1-9]\d?(?:,\d\d){1,9},\d{3}(?:\.\d+)?`;
const WITH_COMMA = String.raw`[1-9]\d{0,2}(?:(?:[. \u00a0\u202f]\d{3}){1,9},\d+|(?:\.\d{3}){2,9})|\d+,\d+`;
const FORMATTED = new RegExp(
  String.raw`(?<!\d,)(?:(?<pointed>${POINTED})|(?<comma>${WITH_COMMA}))(?![.,\u00a0\u202f]?\d|-\d\d-)`,
  "y",
);
const PLAIN = /\d+(?:\.\d+)?(?!\.?\d)/y;
const AMBIGUOUS = /^[1-9]\d{0,2}[.,]\d{3}$/;
const DECIMAL_COMMA = /\d\.\d{3},\d|(?<![\d,])\d+,\d\d?(?![.,]?\d)/;

const SCALES = new Map(
  Object.entries({ k: 3, K: 3, thousand: 3, M: 6, million: 6, bn: 9, billion: 9 }),
);
const UNITS =
  "st|nd|rd|th|x|ms|s|min|h|hrs?|d|mm|cm|m|km|mi|ft|mg|g|kg|lbs?|oz|ml|l|px|kWh?|[kKMGT]i?B|USD|EUR|GBP|CHF";
const SUFFIX = new RegExp(
  String.raw`(?:\s?%| per ?cent|(?<scale>[kKM]|bn| (?:thousand|million|billion))|${UNITS})(?!${WORD}|[-_]\d)|%`,
  "uy",
);
/** The digits go on as an id, unlike those of "30-day". */
const GOES_ON = new RegExp(String.raw`(?!(?:-[a-z]{2,20}){1,3}(?![-_]?${WORD}))[-_]?${WORD}`, "uy");
const RANGE_END = new RegExp(
  String.raw`-([1-9][\d,]{0,14}(?:\.\d{1,9})?|0\.\d{1,9})(?:${UNITS}|k)?(?![-_]?\d|${WORD})`,
  "uy",
);
const PREFIX = new RegExp(
  String.raw`(?<=(?<sign>(?<!${WORD}|[-%)])[-−])?(?<currency>\p{Sc}[-−]?)?(?<point>(?<!${WORD}|[.)\]*])\.)?)`,
  "uy",
);

/** Such a text may mean 1234 by 1.234. */
export function usesDecimalComma(text: string): boolean {
  return DECIMAL_COMMA.test(text);
}

/** The number whose first digit is at `index`. Null if the digits are part of an id. */
export function numberAt(text: string, index: number, hasDecimalComma: boolean): Token | null {
  const found = matchAt(FORMATTED, text, index) ?? matchAt(PLAIN, text, index);
  if (!found) return null;
  const [digits] = found;
  const { sign = "", currency = "", point = "" } = matchAt(PREFIX, text, index)?.groups ?? {};
  if (!point && /^0\d+$/.test(digits)) return null;
  const after = index + digits.length;
  const suffix = matchAt(SUFFIX, text, after);
  if (!suffix && matchAt(GOES_ON, text, after) && !startsRange(digits, text, after)) return null;

  const marks = [found.groups?.comma ? "," : "."];
  if (hasDecimalComma && AMBIGUOUS.test(digits)) marks.push(",");
  const minus = /[-−]/.test(sign + currency) ? "-" : "";
  const scale = SCALES.get(suffix?.groups?.scale?.trim() ?? "") ?? 0;
  const isPercent = /%|cent/.test(suffix?.[0] ?? "");
  const keys = (label: string, shift: number): string[] =>
    marks.map((mark) => `${label}:${decimal(minus, (point && mark) + digits, mark, shift)}`);
  const plain = keys("number", scale);
  // 12% is 12 or 0.12, but never 0.12%.
  const shift = isPercent ? -2 : scale;
  return {
    kind: "number",
    start: index - sign.length - currency.length - point.length,
    end: after + (suffix?.[0].length ?? 0),
    wants: [...plain, ...keys(isPercent ? "fraction" : "percent", shift)],
    offers: [...plain, ...keys(isPercent ? "percent" : "fraction", shift)],
  };
}

/** 10-20 is two numbers, and 2026-0042 or 555-12-34 an id. */
function startsRange(digits: string, text: string, after: number): boolean {
  const upper = matchAt(RANGE_END, text, after)?.[1];
  const amount = (written: string): number => Number(written.replaceAll(",", ""));
  return upper !== undefined && amount(digits) < amount(upper);
}

/** One spelling for each amount, times ten to the `shift`. It stays text, so no digit is lost. */
function decimal(minus: string, written: string, mark: string, shift: number): string {
  const [whole = "", fraction = ""] = written.split(mark).map((part) => part.replace(/\D/g, ""));
  const digits = whole + fraction;
  const first = digits.search(/[1-9]/);
  if (first < 0) return "0";
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  const significant = minus + digits.slice(first, end);
  const exponent = whole.length - end + shift;
  // Small whole numbers are spelt out, as that is how a date offers its year.
  return exponent >= 0 && exponent < 4
    ? significant + "0".repeat(exponent)
    : `${significant}e${exponent}`;
}
