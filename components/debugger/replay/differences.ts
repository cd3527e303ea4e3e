import { isJsonObject, type Json, own } from "@/lib/core/json";

/** One value that differs. It is undefined on the side that lacks it. */
export interface Difference {
  path: string;
  left: Json | undefined;
  right: Json | undefined;
}

/** The first `most` places at which two values differ. The order of an object's keys does not count. */
export function differences(left: Json, right: Json, most: number): Difference[] {
  const found: Difference[] = [];
  const ahead: Difference[] = [{ path: "", left, right }];
  for (let next = ahead.pop(); next && found.length < most; next = ahead.pop()) {
    const parts = partsOf(next);
    if (parts) for (const part of parts.reverse()) ahead.push(part);
    else if (next.left !== next.right) found.push(next);
  }
  return found;
}

function partsOf({ path, left, right }: Difference): Difference[] | null {
  if (Array.isArray(left) && Array.isArray(right)) {
    return Array.from({ length: Math.max(left.length, right.length) }, (_, index) => ({
      path: `${path}[${index}]`,
      left: left[index],
      right: right[index],
    }));
  }
  if (!isJsonObject(left) || !isJsonObject(right)) return null;
  return [...new Set([...Object.keys(left), ...Object.keys(right)])].map((key) => ({
    path: path ? `${path}.${key}` : key,
    left: own(left, key),
    right: own(right, key),
  }));
}

const LEAD = 120;
const EXCERPT = 2000;

/** Of long texts, the part in which they first differ: their starts may well be equal. */
export function excerpts(left: string, right: string): [string, string] {
  if (Math.max(left.length, right.length) <= EXCERPT) return [left, right];
  let shared = 0;
  while (shared < left.length && left[shared] === right[shared]) shared += 1;
  const from = Math.max(0, shared - LEAD);
  const cut = (text: string): string => {
    const part = text.slice(from, from + EXCERPT).replace(/^[\uDC00-\uDFFF]|[\uD800-\uDBFF]$/g, "");
    return `${from > 0 ? "…" : ""}${part}${text.length > from + EXCERPT ? "…" : ""}`;
  };
  return [cut(left), cut(right)];
}
