// The marks, such as [1], by which a text cites passages.
import { isJsonObject, type Json } from "./json";

const CODE = "```[^]*?```|`[^`\\n]*`";
const NUMBERS = String.raw`\d{1,6}(?: ?[,;–-] ?\d{1,6}){0,19}`;
/** Code comes first, so that nothing in it is taken for a mark. Nor is the text of a link. */
const MARK = new RegExp(String.raw`${CODE}|( ?)(?:\\?\[\^?|【)(${NUMBERS})(?:\\?\]|】)(?!\()`, "g");
/** How a passage begins when it is written as JSON. */
const WRITTEN_PASSAGE = /"n": ?(\d{1,6}),\s*"document_id"/g;
const LONGEST_RANGE = 20;
/** A higher number in brackets is more likely a year or an amount than an invented mark. */
const HIGHEST_INVENTED = 999;

function numbersOf(list: string): number[] {
  return list.split(/[,;]/).flatMap((part) => {
    const [first = 0, last = first] = part.split(/[–-]/).map(Number);
    const length = last - first + 1;
    return length > 0 && length <= LONGEST_RANGE
      ? Array.from({ length }, (_, at) => first + at)
      : [first, last];
  });
}

export function holdsPassages(text: string): boolean {
  return text.search(WRITTEN_PASSAGE) >= 0;
}

/** The numbers that a value cites: by marks in its texts, and by holding passages. */
export function citedIn(value: Json): number[] {
  if (typeof value === "string") {
    const written = [...value.matchAll(WRITTEN_PASSAGE)].map(([, n]) => Number(n));
    const marks = [...value.matchAll(MARK)].flatMap(([, , list]) => (list ? numbersOf(list) : []));
    return [...written, ...marks];
  }
  if (isJsonObject(value) && typeof value.n === "number" && value.document_id) return [value.n];
  return value && typeof value === "object" ? Object.values(value).flatMap(citedIn) : [];
}

/** Keeps the marks of the `given` passages, each written as [n], and drops the others. */
export function withCheckedMarks<Value extends Json>(value: Value, given: Set<number>): Value {
  const check = (item: Json): Json => {
    if (typeof item === "string") return checkText(item, given);
    if (Array.isArray(item)) return item.map(check);
    if (!isJsonObject(item)) return item;
    return Object.fromEntries(Object.entries(item).map(([key, child]) => [key, check(child)]));
  };
  return check(value) as Value;
}

function checkText(text: string, given: Set<number>): string {
  return text.replace(MARK, (whole, space: string, list: string | undefined, at: number) => {
    if (!list) return whole;
    const numbers = numbersOf(list);
    const kept = numbers.filter((n) => given.has(n));
    if (kept.length > 0) return space + kept.map((n) => `[${n}]`).join("");
    if (numbers.some((n) => n === 0 || n > HIGHEST_INVENTED)) return whole;
    return text[at + whole.length] === "[" ? space : "";
  });
}

/** A document's own references are put in parentheses, so that copying one cites nothing. */
export function withoutOwnMarks(text: string): string {
  return text.replace(MARK, (whole, space: string, list?: string) =>
    list ? `${space}(${list})` : whole,
  );
}
