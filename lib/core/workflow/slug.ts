import type { JsonObject } from "../json";

export const MAX_SLUG_LENGTH = 100;

export const SLUG_PATTERN = /^[\w-][\w.-]{0,99}$/;

/** The slug that the document asks for, if it asks for a legal one. */
export function wantedSlug(document: JsonObject): string | null {
  const { slug } = document;
  return typeof slug === "string" && SLUG_PATTERN.test(slug) ? slug : null;
}

/** A slug for a name that is already ASCII, with `-2`, `-3`… added until it is not taken. */
export function freeSlug(asciiName: string, taken: ReadonlySet<string>): string {
  const base = slugBase(asciiName);
  let slug = base;
  for (let count = 2; taken.has(slug); count++) {
    slug = `${base.slice(0, MAX_SLUG_LENGTH - `-${count}`.length)}-${count}`;
  }
  return slug;
}

export function slugBase(asciiName: string): string {
  const words = asciiName
    .toLowerCase()
    .replaceAll("'", "")
    .match(/[a-z0-9]+/g) ?? ["workflow"];
  return words.join("-").slice(0, MAX_SLUG_LENGTH).replace(/-$/, "");
}
