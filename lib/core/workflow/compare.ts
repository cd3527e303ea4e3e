import { isJsonObject, own, type Json } from "../json";

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?$/i;
const MOMENT = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/i;
/** Longer text is no number that anybody compares, and would be slow to read as one. */
const LONGEST_NUMBER = 400;

/** Below, at or above 0 as the left is less, the same or more. Undefined if the two have no order. */
export function order(left: Json, right: Json): number | undefined {
  if (typeof left === "number" && typeof right === "number") return left - right;
  const byValue = orderOfNumbers(left, right);
  if (byValue !== undefined || typeof left !== "string" || typeof right !== "string")
    return byValue;
  return orderOfMoments(left, right) ?? (left === right ? 0 : left < right ? -1 : 1);
}

/** Undefined for a number or a boolean against a text that spells none. */
export function equals(left: Json, right: Json): boolean | undefined {
  if (typeof left === "string" && typeof right === "string")
    return left === right || orderOfMoments(left, right, true) === 0;
  const [text, other] = typeof left === "string" ? [left, right] : [right, left];
  if (typeof text !== "string") return isSame(left, right);
  if (typeof other === "boolean")
    return text === "true" || text === "false" ? text === String(other) : undefined;
  if (typeof other !== "number") return false;
  const byValue = orderOfNumbers(text, other);
  return byValue === undefined ? undefined : byValue === 0;
}

function isSame(left: Json | undefined, right: Json | undefined): boolean {
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((item, index) => isSame(item, right[index]));
  }
  if (!isJsonObject(left) || !isJsonObject(right)) return left === right;
  const keys = Object.keys(left);
  return (
    keys.length === Object.keys(right).length &&
    keys.every((key) => isSame(left[key], own(right, key)))
  );
}

/** Exact, since a long number is kept as text. */
function orderOfNumbers(left: Json, right: Json): number | undefined {
  const [one, other] = [decimalOf(left), decimalOf(right)];
  if (!one || !other) return undefined;
  const least = Math.min(one.exponent, other.exponent);
  const scaled = ({ digits, exponent }: Decimal): bigint =>
    digits * 10n ** BigInt(exponent - least);
  return Number(scaled(one) - scaled(other));
}

interface Decimal {
  digits: bigint;
  exponent: number;
}

function decimalOf(value: Json): Decimal | null {
  const text = typeof value === "number" ? String(value) : value;
  if (typeof text !== "string" || text.length > LONGEST_NUMBER || !NUMBER.test(text)) return null;
  const [mantissa = "", power = "0"] = text.split(/e/i);
  const [whole = "", fraction = ""] = mantissa.split(".");
  return { digits: BigInt(whole + fraction), exponent: Number(power) - fraction.length };
}

/** An ISO date or time that has no offset is read in that of the other. */
function orderOfMoments(left: string, right: string, needsOffsets = false): number | undefined {
  const [one, other] = [MOMENT.exec(left), MOMENT.exec(right)];
  if (!one || !other || (needsOffsets && !(one[3] && other[3]))) return undefined;
  const shared = one[3] ?? other[3] ?? "Z";
  const instant = ([, day, time = "00:00", offset = shared]: RegExpExecArray): number =>
    Date.parse(`${day}T${time}${offset.toUpperCase()}`);
  // A date keeps only milliseconds.
  const rest = ([, , time = ""]: RegExpExecArray): number => Number(`0.${time.slice(12)}`);
  const difference = instant(one) - instant(other) + (rest(one) - rest(other));
  return Number.isNaN(difference) ? undefined : difference;
}
