import { openAsBlob } from "node:fs";
import { access, constants, stat } from "node:fs/promises";
import path from "node:path";
import { messageOf, StartError } from "@/lib/core/errors";
import type { FileValue } from "@/lib/core/file";
import { isJsonObject, type JsonObject } from "@/lib/core/json";
import { outlineOf } from "@/lib/core/workflow/input-outline";
import { childSchema, propertiesOf, typesOf } from "@/lib/core/workflow/input-schema";
import { isImage } from "@/lib/files/formats/formats";
import type { FileView } from "@/lib/files/stored/views";
import { formatSize, summaryOf, troublesOf } from "@/lib/files/stored/wording";
import type { Client } from "../client";
import { printable } from "../printable";

/** Called before anything slow starts, so that a mistyped path costs nothing. */
export async function checkAttachments(paths: string[]): Promise<void> {
  for (const file of paths) {
    const found = await stat(file).catch(() => null);
    if (!found) throw new StartError(`There is no file ${file}.`);
    if (!found.isFile()) throw new StartError(`--attach takes a file, and ${file} is not one.`);
    await access(file, constants.R_OK).catch(() => {
      throw new StartError(`This user may not read ${file}.`);
    });
  }
}

/** Says on stderr what was understood of each file. */
export async function uploadAttachments(
  client: Client,
  projectId: string,
  paths: string[],
  user: string | undefined,
): Promise<FileValue[]> {
  const files: FileValue[] = [];
  for (const file of paths) {
    const form = new FormData();
    if (user) form.set("user_id", user);
    form.set("file", await openAsBlob(file), path.basename(file));
    const view = await client
      .call<FileView>("POST", `/projects/${projectId}/files`, form)
      .catch((error: unknown) => {
        throw new StartError(`${file}: ${messageOf(error)}`);
      });
    const { name, size, reading } = view;
    console.error(printable(`Attached ${name} (${formatSize(size)} · ${summaryOf(reading)})`));
    for (const { code, message } of troublesOf(reading))
      console.error(printable(`Warning (${code}): ${name}: ${message}`));
    files.push(view);
  }
  return files;
}

/** Each file fills the first empty field that takes it. The rest go as attachments. */
export function placeFiles(
  schema: JsonObject,
  given: JsonObject,
  files: FileValue[],
): { input: JsonObject; attachments: string[] } {
  const input = new Map(Object.entries(given));
  let left = files;
  for (const [name, field] of Object.entries(propertiesOf(outlineOf(schema)))) {
    if (input.has(name) || !isJsonObject(field)) continue;
    const items = childSchema(field, 0);
    const types = typesOf(items ?? field);
    const taken = left
      .filter((it) => types.includes("file") || (types.includes("image") && isImage(it.media_type)))
      .slice(0, items ? Number(field.maxItems ?? Infinity) : 1);
    if (!taken[0]) continue;
    input.set(name, items ? taken.map(({ id }) => id) : taken[0].id);
    left = left.filter((file) => !taken.includes(file));
  }
  return { input: Object.fromEntries(input), attachments: left.map(({ id }) => id) };
}
