import { isJsonObject, type Json } from "./json";

/** A stored file, as a run sees it. It is accepted wherever a file id is. */
export type FileValue = { id: string; name: string; media_type: string; size: number };

/** By its shape alone, which any data may copy. */
export function isFileValue(value: unknown): value is FileValue {
  if (!isJsonObject(value)) return false;
  const texts = [value.id, value.name, value.media_type];
  return texts.every((text) => typeof text === "string") && typeof value.size === "number";
}

/** The id that a value names, whether it is an id or a whole `FileValue`. Proves no right to the file. */
export function fileIdOf(value: Json | undefined): string | null {
  if (typeof value === "string") return value;
  return value !== undefined && isJsonObject(value) && typeof value.id === "string"
    ? value.id
    : null;
}
