import { documentSource, FILE_LIST, type ListedFile } from "@/lib/ai/agent/attachments/wording";
import { readJsonReply } from "@/lib/ai/models/read-json";
import { isJsonObject } from "@/lib/core/json";
import { blockIn } from "./conversation";

export interface AttachedFile extends ListedFile {
  /** Of a document. */
  text: string | null;
}

/** The attachments that a system prompt lists, oldest first. */
export function attachedIn(system: string): AttachedFile[] {
  return (blockIn(system, FILE_LIST)?.split("\n") ?? []).flatMap((line) => {
    const read = readJsonReply(line);
    const file = "value" in read && isJsonObject(read.value) ? read.value : {};
    if (typeof file.file_id !== "string" || typeof file.name !== "string") return [];
    return [
      { ...(file as unknown as ListedFile), text: blockIn(system, documentSource(file.file_id)) },
    ];
  });
}

/** The files that a request names, or else all of them. */
export function filesMeant<File extends { name: string }>(files: File[], text: string): File[] {
  const lower = text.toLowerCase();
  const named = files.filter(({ name }) => lower.includes(name.toLowerCase()));
  return named.length > 0 ? named : files;
}
