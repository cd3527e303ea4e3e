import { isJsonObject, type Json } from "./json";

/** A stored file, as a run sees it. It is accepted wherever a file id is. */
export type FileValue = { id: string; name: string; media_type: string; size: number };

export function looksLikeFileId(text: string): boolean {
  return /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(text);
}

/** By its shape alone, which any data may copy. */
export function isFileValue(value: unknown): value is FileValue {
  if (!isJsonObject(value) || typeof value.id !== "string" || !looksLikeFileId(value.id))
    return false;
  const { name, media_type, size } = value;
  return typeof name === "string" && typeof media_type === "string" && typeof size === "number";
}

/** The id that a value names, whether it is an id or a whole `FileValue`. Proves no right to the file. */
export function fileIdOf(value: Json | undefined): string | null {
  if (typeof value === "string") return value;
  return value !== undefined && isJsonObject(value) && typeof value.id === "string"
    ? value.id
    : null;
}
