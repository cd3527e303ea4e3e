import { RequestError, StepError } from "@/lib/core/errors";
import type { FileValue } from "@/lib/core/file";
import { abridged, objectOf, type JsonObject } from "@/lib/core/json";
import { exceededLimit, MEGABYTE, overLimit } from "@/lib/core/limits";
import { outlineOf } from "@/lib/core/workflow/input-outline";
import { isFileField, propertiesOf } from "@/lib/core/workflow/input-schema";
import { mediaTypeOf } from "@/lib/files/formats/media-type";
import type { SplitMail } from "@/lib/files/reading/documents/split-mail";
import { fileName } from "@/lib/files/stored/file-name";
import { leaveToItsRun, storeFile } from "@/lib/files/stored/store";
import type { Trigger } from "@/lib/platform/db/generated/client";
import { withClaim } from "@/lib/platform/in-flight/budget";
import { offload } from "@/lib/platform/offload/offload";
import { log } from "@/lib/platform/settings/log";
import { settings } from "@/lib/platform/settings/settings";
import type { Mailbox } from "./mailbox";
import { skipColumns, startTriggeredRun } from "./start-run";

const BOUNDS = { timeoutMs: 120_000, memoryBytes: 1536 * MEGABYTE };
const MOST_FILES = 100;

interface Source {
  projectId: string;
  mailbox: Mailbox;
  uid: number;
  place: string;
  secrets: string[];
  signal: AbortSignal;
}

/** What the trigger's row should say of the message. What may pass, such as a full queue, is thrown. */
export function takeMessage(row: Trigger, source: Source): Promise<Partial<Trigger>> {
  const { projectId, mailbox, uid, secrets, signal } = source;
  let label = `Message ${uid}`;
  return withClaim(projectId, async (claim) => {
    const { limits } = settings();
    const size = (await mailbox.size(uid)) ?? 0;
    if (size > limits.fileBytes) throw overLimit("It", limits, "fileBytes");
    await claim.take(size);
    const bytes = await mailbox.source(uid);
    if (!bytes) return {};
    const mail = await offload("splitMail", { bytes, secrets }, { ...BOUNDS, signal });
    label = `"${abridged(mail.fields.subject ?? "", 80)}" from ${abridged(mail.fields.from ?? "", 80)}`;
    return { lastRunId: await startRun(row, mail, source) };
  }).catch((error: unknown) => {
    if (!isAboutTheMessage(error)) {
      throw error instanceof RequestError ? new StepError(error.code, error.message) : error;
    }
    const reason = `${label} started no run. ${error.message}`;
    log().warn(
      { workflow_id: row.workflowId },
      `Message ${uid} of "${row.id}" started no run (${error.code}).`,
    );
    return skipColumns(new Date(), reason);
  });
}

/** Another try would end alike, and hold up every message behind it. */
function isAboutTheMessage(error: unknown): error is RequestError | StepError {
  if (error instanceof RequestError) return error.status === 413 || error.status === 422;
  return (
    error instanceof StepError &&
    ["job_timeout", "job_memory", "file_unreadable"].includes(error.code)
  );
}

async function startRun(row: Trigger, mail: SplitMail, source: Source): Promise<string> {
  if (/^auto-replied/i.test(mail.headers["auto-submitted"] ?? ""))
    throw new RequestError(
      422,
      "automatic_reply",
      "It is an automatic reply, and answering it could loop.",
    );
  if (mail.files.length > MOST_FILES)
    throw new RequestError(413, "limit_exceeded", `It has more than ${MOST_FILES} attachments.`);
  const files: FileValue[] = [];
  const attachmentIds: string[] = [];
  try {
    const run = await startTriggeredRun(row, {
      type: "email",
      name: mail.digest ?? `${source.place} ${source.uid}`,
      headers: mail.headers,
      attachmentIds,
      input: async ({ inputSchema }) => {
        for (const { name, declaredType, bytes } of mail.files) {
          const facts = { name: fileName(name), mediaType: mediaTypeOf(name, declaredType, bytes) };
          files.push(
            await storeFile({ ...facts, projectId: source.projectId, owner: null }, bytes),
          );
        }
        const outline = outlineOf(inputSchema);
        if (!takesFileList(outline)) attachmentIds.push(...files.map(({ id }) => id));
        return inputOf(outline, {
          ...mail.fields,
          attachments: files,
          ...(files[0] && { attachment: files[0] }),
        });
      },
    });
    return run.id;
  } finally {
    for (const { id } of files) await leaveToItsRun(id);
  }
}

function takesFileList(schema: JsonObject): boolean {
  return isFileField(objectOf(objectOf(propertiesOf(schema).attachments).items));
}

/** Start gets the fields that it declares, or all of them if it declares none or allows others. */
function inputOf(schema: JsonObject, offered: JsonObject): JsonObject {
  const declared = Object.keys(propertiesOf(schema));
  const takesAll =
    schema.additionalProperties === true ||
    (declared.length === 0 && schema.additionalProperties !== false);
  const input = Object.fromEntries(
    Object.entries(offered).filter(([name]) => takesAll || declared.includes(name)),
  );
  const exceeded = exceededLimit(input, settings().limits);
  if (exceeded) throw overLimit("Its text", settings().limits, exceeded);
  return input;
}
