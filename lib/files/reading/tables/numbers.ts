export type DecimalMark = "." | ",";

export interface ReadNumber {
  /** Plain digits, with a point and a sign as SQL writes them. */
  value: string;
  /** A currency, `%`, or nothing. */
  unit: string;
}

const CURRENCY = String.raw`(?:[A-Z]{1,2})?\p{Sc}|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|SEK|NOK|DKK|PLN|kr\.?|zł|Kč`;
const DRESSED = new RegExp(
  String.raw`^([-+]?)\s?(${CURRENCY})?\s?(-?)([\d.,](?:[\d.,'’\s]*\d)?)([eE][-+]?\d{1,3})?\s?(${CURRENCY}|%)?(-?)$`,
  "u",
);
const PLAIN = { ".": /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/, ",": /^-?(?:0|[1-9]\d*)$/ };
// Groups are of three digits, or of two as in India. A leading zero makes a code.
const DIGITS = {
  ".": /^(0|[1-9]\d*|[1-9]\d{0,2}(?:[,'’\s]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})?(?:\.(\d+))?$/,
  ",": /^(0|[1-9]\d*|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)?(?:,(\d+))?$/,
};
const LONGEST = 80;

/** Null when the trimmed text is no number under this decimal mark. */
export function readNumber(text: string, mark: DecimalMark): ReadNumber | null {
  if (text.length > LONGEST) return null;
  if (PLAIN[mark].test(text)) return { value: text, unit: "" };
  const narrow = text.replace(/[！-～]/g, (wide) => wide.normalize("NFKC"));
  const signed = narrow.replace(/^\((.+)\)$/, "-$1").replace("−", "-");
  const dressed = DRESSED.exec(signed);
  if (!dressed) return null;
  const [, first, before, second, digits = "", exponent, after, last] = dressed;
  const parts = DIGITS[mark].exec(digits);
  const sign = `${first}${second}${last}`;
  if (!parts || sign.length > 1 || (before && after)) return null;
  const [, whole = "0", fraction = ""] = parts;
  // +4917012345 is a telephone, and 12E3 a code.
  if (sign === "+" && !fraction && whole.length > 6) return null;
  if (exponent && !fraction && !/[-+]/.test(exponent)) return null;
  const shift = Number(exponent?.slice(1) ?? 0) - (after === "%" ? 2 : 0);
  const value = shifted(whole.replace(/\D/g, ""), fraction, shift);
  return { value: sign === "-" ? `-${value}` : value, unit: before ?? after ?? "" };
}

/** Multiplies by a power of ten, without the rounding of arithmetic. */
function shifted(whole: string, fraction: string, shift: number): string {
  const point = whole.length + shift;
  const digits = "0".repeat(Math.max(1 - point, 0)) + (whole + fraction).padEnd(point, "0");
  const split = Math.max(point, 1);
  const rest = digits.slice(split);
  return digits.slice(0, split).replace(/^0+(?=\d)/, "") + (rest && `.${rest}`);
}
