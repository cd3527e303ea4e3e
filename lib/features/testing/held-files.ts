// The files that a test holds in its document. Each run of it gets copies, which are pruned with it.
import { isUtf8 } from "node:buffer";
import { randomUUID } from "node:crypto";
import type { FileValue } from "@/lib/core/file";
import { mapTexts, type Json } from "@/lib/core/json";
import { overLimit } from "@/lib/core/limits";
import type { HeldFile, WorkflowTest } from "@/lib/core/workflow/tests";
import type { NewExecution } from "@/lib/engine/handle";
import { mediaTypeOf } from "@/lib/files/formats/media-type";
import { possibleIds } from "@/lib/files/stored/child-results";
import { fileName } from "@/lib/files/stored/file-name";
import { findFiles } from "@/lib/files/stored/find-files";
import { fileBytes, storeFile } from "@/lib/files/stored/store";
import { settings } from "@/lib/platform/settings/settings";

export interface FileCopy {
  value: FileValue;
  bytes: Uint8Array<ArrayBuffer>;
}

/** The run's files that the test names. */
export async function holdFiles(executionId: string, test: WorkflowTest): Promise<HeldFile[]> {
  const files = await findFiles(possibleIds(test as Json), { runs: { some: { executionId } } });
  const { limits } = settings();
  if (files.reduce((sum, { size }) => sum + size, 0) > limits.documentBytes)
    throw overLimit("With this run's files, the document", limits, "documentBytes");
  return Promise.all(
    files.map(async ({ id, name, media_type }) => {
      const bytes = await fileBytes(id);
      const isText = isUtf8(bytes) && !bytes.includes(0) && media_type !== "application/pdf";
      const content = isText ? { text: bytes.toString() } : { base64: bytes.toString("base64") };
      return { id, name, media_type, ...content };
    }),
  );
}

/** The test with the ids of new copies in place of those that it gave its files. */
export function copyFiles({ files, ...test }: WorkflowTest): {
  test: WorkflowTest;
  copies: FileCopy[];
} {
  const copies = new Map((files ?? []).map((file) => [file.id, copyOf(file)]));
  const copied = <Value>(value: Value): Value =>
    mapTexts(value as Json, (text) => copies.get(text)?.value.id ?? text) as Value;
  const { input, attachments, stubs, expect } = test;
  // A slug or a path may be spelt as a file's id is.
  const values = {
    ...copied({ input, attachments, stubs }),
    expect: {
      ...expect,
      calls: expect.calls?.map((call) =>
        typeof call === "string" ? call : { ...call, arguments: copied(call.arguments) },
      ),
      steps: copied(expect.steps),
      output: expect.output?.map((rule) => ({ ...rule, right: copied(rule.right) })),
    },
  };
  return { test: { ...test, ...values }, copies: [...copies.values()] };
}

function copyOf({ text, base64, ...file }: HeldFile): FileCopy {
  const bytes = new Uint8Array(Buffer.from(text ?? base64 ?? "", text ? "utf8" : "base64"));
  const name = fileName(file.name);
  const media_type = mediaTypeOf(name, file.media_type ?? "", bytes);
  return { value: { id: randomUUID(), name, media_type, size: bytes.length }, bytes };
}

export async function storeCopies(execution: NewExecution, copies: FileCopy[]): Promise<void> {
  const { id: executionId, projectId, keyId } = execution;
  for (const { value, bytes } of copies) {
    const { id, name, media_type: mediaType } = value;
    await storeFile({ id, projectId, owner: null, keyId, executionId, name, mediaType }, bytes);
  }
}
