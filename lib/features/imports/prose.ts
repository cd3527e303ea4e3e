// Names and descriptions for people and models, from what a service's authors wrote.
import { abridged, cutText, storableText, textOf } from "@/lib/core/json";

const LONGEST_READ = 8000;
const TAG =
  /<\/?(?:a|b|i|p|br|em|strong|code|pre|ul|ol|li|div|span|h\d|details|summary)\b[^<>]*>/gi;

/** One line, without markup and tables. */
export function plainProse(written: unknown, length: number): string {
  const text = cutText(textOf(written), LONGEST_READ)
    .replace(/<table.*?(<\/table>|$)/gis, " ")
    .replace(TAG, " ")
    .replace(/!?\[([^[\]]*)\]\([^()]*\)/g, "$1")
    .replace(/\s+/g, " ");
  return storableText(abridged(text.trim(), length - 1));
}

/** "Get pet by id" for `getPetById` or `get_pet_by_id`. */
export function inWords(identifier: string): string {
  const words = cutText(identifier, 150)
    .replace(/(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/gu, " ")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}
