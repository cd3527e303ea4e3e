import { StepError } from "@/lib/core/errors";
import { isFileValue, type FileValue } from "@/lib/core/file";
import { asText, type JsonObject } from "@/lib/core/json";
import { pastLimit } from "@/lib/core/limits";
import type { RunFacts } from "@/lib/core/node-context";
import { filesOfRun } from "@/lib/files/stored/run-files";
import { fileBytes } from "@/lib/files/stored/store";
import { derivedId } from "@/lib/platform/ids";
import { currentClaim } from "@/lib/platform/in-flight/budget";
import { settings } from "@/lib/platform/settings/settings";
import { fieldsOf } from "./request";

/** A value that is a file is sent as one, under its stored name and type. Any other is text. */
export async function multipartBody(
  run: RunFacts,
  body: JsonObject,
  idempotencyKey: string,
): Promise<{ contentType: string; bytes: Buffer }> {
  const fields = fieldsOf(body);
  const files = await filesOfRun(run, fields.map(({ item }) => item).filter(isFileValue));
  await currentClaim()?.take(checkedSize(files));
  // The same when sent again after a crash. No value can hold it, as it is a hash of them all.
  const boundary = derivedId(idempotencyKey, JSON.stringify(body));
  const pieces: (string | Buffer)[] = [];
  for (const { key, item } of fields) {
    const file = isFileValue(item) ? files.shift() : undefined;
    const facts = file ? `; filename=${quoted(file.name)}\r\nContent-Type: ${file.media_type}` : "";
    pieces.push(
      `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(key)}${facts}\r\n\r\n`,
    );
    pieces.push(file ? await fileBytes(file.id) : asText(item), "\r\n");
  }
  pieces.push(`--${boundary}--\r\n`);
  return {
    contentType: `multipart/form-data; boundary=${boundary}`,
    bytes: Buffer.concat(
      pieces.map((piece) => (typeof piece === "string" ? Buffer.from(piece) : piece)),
    ),
  };
}

/** A body that is one file. */
export async function fileBody(
  run: RunFacts,
  value: JsonObject,
): Promise<{ contentType: string; bytes: Buffer }> {
  const [file] = (await filesOfRun(run, [value])) as [FileValue];
  await currentClaim()?.take(checkedSize([file]));
  return { contentType: file.media_type, bytes: await fileBytes(file.id) };
}

function checkedSize(files: FileValue[]): number {
  const { limits } = settings();
  const bytes = files.reduce((total, { size }) => total + size, 0);
  if (bytes <= limits.fileBytes) return bytes;
  throw new StepError(
    "limit_exceeded",
    `The sum of the files in the body ${pastLimit(limits, "fileBytes")}`,
  );
}

function quoted(name: string): string {
  return `"${name.replace(/["\\\p{Cc}]/gu, encodeURIComponent)}"`;
}
