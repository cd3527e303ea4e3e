import { RequestError } from "@/lib/core/errors";
import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { keyIdOf, ownerOf } from "@/lib/platform/access/ownership";
import { prisma } from "@/lib/platform/db/client";
import { mediaTypeOf } from "../formats/media-type";
import { getFile } from "./access";
import { fileName } from "./file-name";
import { readingOf } from "./read";
import { storeFile } from "./store";
import type { FileView } from "./views";

export interface Upload {
  name: string;
  declaredType: string;
  bytes: Uint8Array<ArrayBuffer>;
  fields: Record<string, string>;
}

export const fieldsSchema = closedObject({ user_id: plainText(200).min(1).optional() });

/** `receive` is called only once the actor is let in, so a stranger's bytes are never held. */
export async function uploadFile(
  actor: Actor,
  projectId: string,
  receive: () => Promise<Upload>,
): Promise<FileView> {
  await authorizeProject(actor, projectId, "member");
  const { bytes, declaredType, fields, ...upload } = await receive();
  const owner = ownerOf(actor, parseRequest(fieldsSchema, fields).user_id);
  const name = fileName(upload.name);
  const mediaType = mediaTypeOf(name, declaredType, bytes);
  const { id } = await storeFile(
    { projectId, owner, keyId: keyIdOf(actor), name, mediaType },
    bytes,
  );
  const view = await describeFile(actor, id);
  const { reading } = view;
  if (reading.kind !== "unreadable" || reading.error.code !== "file_too_large") return view;
  await prisma().file.deleteMany({ where: { id } });
  throw new RequestError(413, "limit_exceeded", reading.error.message);
}

export async function describeFile(actor: Actor, id: string): Promise<FileView> {
  const file = await getFile(actor, id);
  return { ...file, reading: await readingOf(file) };
}
