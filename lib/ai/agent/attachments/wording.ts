// How attachments are put to a model. Browser-safe.
import type { FileValue } from "@/lib/core/file";

export const QUERY_PREFIX = "__query_";

export interface ListedFile extends Omit<FileValue, "id"> {
  file_id: string;
  /** How the model gets its content. */
  given_as: "document" | "image" | "tables" | "nothing";
  /** What was cut, could not be read, or was read with doubt. */
  problems?: string[];
}

export function isQueryTool(name: string): boolean {
  return name.startsWith(QUERY_PREFIX) && name !== `${QUERY_PREFIX}blackboard`;
}
