// The images and files in the messages of a request.
import { createHash } from "node:crypto";
import { overLimit } from "@/lib/core/limits";
import { mediaTypeOf } from "@/lib/files/formats/media-type";
import { fileName } from "@/lib/files/stored/file-name";
import { storeFile } from "@/lib/files/stored/store";
import type { Actor } from "@/lib/platform/access/actor";
import { keyIdOf } from "@/lib/platform/access/ownership";
import { derivedId } from "@/lib/platform/ids";
import { settings } from "@/lib/platform/settings/settings";
import type { ChatPart } from "./chat-request";
import { refuseParameter } from "./errors";

interface InlineFile {
  name: string;
  mediaType: string;
  bytes: Uint8Array<ArrayBuffer>;
  digest: string;
}

/** Its bytes, or the id of one that was uploaded. */
export type SentFile = InlineFile | string;

export interface Sender {
  actor: Actor;
  projectId: string;
  userId: string | undefined;
}

const DATA_URL = /^data:([\w.+/-]{0,200})(?:;[^,]{0,200})?;base64,/i;

export function readFilePart({ type, image_url, file }: ChatPart, path: string): SentFile {
  if (type === "file" && file?.file_id) return file.file_id;
  const url = typeof image_url === "string" ? image_url : image_url?.url;
  const data = (type === "file" ? file?.file_data : url) ?? "";
  const [prefix = "", declared = ""] = DATA_URL.exec(data) ?? [];
  const encoded = data.slice(prefix.length);
  if (!encoded || (type === "image_url" && !prefix) || /[^\w+/=\s-]/.test(encoded)) {
    const message = `${path} must hold its content as a base64 data URL, such as "data:image/png;base64,…". Addresses are not fetched.`;
    refuseParameter(path, "invalid_file", message);
  }
  const bytes = Buffer.from(encoded, "base64");
  const { limits } = settings();
  if (bytes.length > limits.fileBytes) throw overLimit(`The file in ${path}`, limits, "fileBytes");
  const name = fileName(
    file?.filename || (type === "file" ? "file" : `image.${declared.split("/")[1] ?? "png"}`),
  );
  const digest = createHash("sha256").update(bytes).digest("hex");
  return { name, mediaType: mediaTypeOf(name, declared, bytes), bytes, digest };
}

/** A client sends every earlier file again with each message, so the id comes from the content. */
export function idOf(file: SentFile, { actor, projectId, userId }: Sender): string {
  if (typeof file === "string") return file;
  const caller = actor.kind === "instance" ? "" : actor.id;
  return derivedId(projectId, "sent file", caller, userId ?? "", file.name, file.digest);
}

export async function storeSentFiles(files: SentFile[], sender: Sender): Promise<void> {
  const { actor, projectId, userId } = sender;
  const owner = userId ? ({ kind: "external", id: userId } as const) : null;
  for (const [id, file] of new Map(files.map((it) => [idOf(it, sender), it]))) {
    if (typeof file === "string") continue;
    const { name, mediaType, bytes } = file;
    await storeFile({ id, projectId, owner, keyId: keyIdOf(actor), name, mediaType }, bytes);
  }
}
