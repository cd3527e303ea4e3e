import { StepError } from "@/lib/core/errors";
import { MEGABYTE } from "@/lib/core/limits";
import { offload } from "@/lib/platform/offload/offload";
import { settings } from "@/lib/platform/settings/settings";
import type { Reply } from "./fetch-reply";
import type { Redactor } from "./redactor";

const BOUNDS = { timeoutMs: 120_000, memoryBytes: 1536 * MEGABYTE };

/** Text that is full of escapes takes about 0.4 s a megabyte, in which nothing else is served. */
const LARGEST_IN_PROCESS = MEGABYTE / 2;

/** Like `redactor.reply`, but a large body is searched in another process. */
export async function redactReply(
  reply: Reply,
  redactor: Redactor,
  signal: AbortSignal,
): Promise<Reply> {
  const { bytes, headers } = reply;
  if (bytes.length <= LARGEST_IN_PROCESS) return redactor.reply(reply);
  const body = { bytes, contentType: headers["content-type"] ?? "", secrets: redactor.secrets };
  const job = offload("redactBody", body, { ...BOUNDS, signal });
  return redactor.reply(reply, (await orNotKept(job, "reply")) ?? bytes);
}

/** For a reply that becomes a file: that may be large, binary or packed. */
export async function redactDownload(
  reply: Reply,
  redactor: Redactor,
  signal: AbortSignal,
): Promise<Reply> {
  const { bytes, headers } = reply;
  const contentType = headers["content-type"] ?? "";
  const download = { bytes, contentType, secrets: redactor.secrets, limits: settings().limits };
  const job = offload("screenDownload", download, { ...BOUNDS, signal });
  return redactor.reply(reply, (await orNotKept(job, "download")) ?? bytes);
}

async function orNotKept<Result>(job: Promise<Result>, subject: string): Promise<Result> {
  try {
    return await job;
  } catch (error) {
    if (!(error instanceof StepError) || !error.code.startsWith("job_")) throw error;
    const message = `The ${subject} could not be searched for the credential, so it was not kept. ${error.message}`;
    throw new StepError(error.code, message);
  }
}
