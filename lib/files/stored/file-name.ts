import { cutText } from "@/lib/core/json";

const LONGEST_NAME = 255;
const LONGEST_EXTENSION = 12;

/** A name that is safe to store and to show: one line, no folders, and nothing that turns text around. */
export function fileName(given: string): string {
  const last = given.slice(Math.max(given.lastIndexOf("/"), given.lastIndexOf("\\")) + 1);
  const name = last
    .toWellFormed()
    .replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, " ")
    .trim();
  if (name.length <= LONGEST_NAME) return name || "file";
  const extension = /\.\w+$/.exec(name.slice(-LONGEST_EXTENSION))?.[0] ?? "";
  return cutText(name, LONGEST_NAME - extension.length) + extension;
}
