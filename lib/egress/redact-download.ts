import { StepError } from "@/lib/contract/errors";
import { MEGABYTE } from "@/lib/contract/limits";
import { offload } from "@/lib/offload/offload";
import { settings } from "@/lib/settings/settings";
import type { Reply } from "./fetch-reply";
import type { Redactor } from "./redactor";

const BOUNDS = { timeoutMs: 120_000, memoryBytes: 1536 * MEGABYTE };

/** Like `redactor.reply`, for a reply that becomes a file: that may be large, binary or packed. */
export async function redactDownload(
  reply: Reply,
  redactor: Redactor,
  signal: AbortSignal,
): Promise<Reply> {
  const { bytes, headers } = reply;
  const contentType = headers["content-type"] ?? "";
  const download = { bytes, contentType, secrets: redactor.secrets, limits: settings().limits };
  try {
    const redacted = await offload("screenDownload", download, { ...BOUNDS, signal });
    return redactor.reply(reply, redacted ?? bytes);
  } catch (error) {
    if (!(error instanceof StepError) || !error.code.startsWith("job_")) throw error;
    const message = `The download could not be searched for the credential, so it was not kept. ${error.message}`;
    throw new StepError(error.code, message);
  }
}
