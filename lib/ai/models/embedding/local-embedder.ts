import { stat } from "node:fs/promises";
import { StepError } from "@/lib/core/errors";
import { MEGABYTE } from "@/lib/core/limits";
import { unlessAborted } from "@/lib/platform/egress/guarded-fetch";
import { offload } from "@/lib/platform/offload/offload";
import { isModelFolder } from "@/lib/projects/connection-schema";
import { findModelFiles } from "./model-files";
import { obtainModel } from "./model-download";

const BOUNDS = { timeoutMs: 120_000, memoryBytes: 3000 * MEGABYTE, resident: true };

/** A folder's model may be replaced under the same path. */
export async function localIdentity(model: string): Promise<unknown[]> {
  const files = isModelFolder(model) ? await findModelFiles(model) : null;
  return [model, files && (await stat(files.weights)).size];
}

export async function localEmbed(
  model: string,
  texts: string[],
  signal: AbortSignal,
): Promise<Float32Array[]> {
  signal.throwIfAborted();
  const files = await unlessAborted(obtainModel(model), signal);
  // The job is left to finish, since aborting it would end the process that holds the model.
  const job = offload("embedTexts", { files, texts }, BOUNDS).catch((error: unknown) => {
    const isBound = error instanceof StepError && error.code.startsWith("job_");
    throw isBound ? new StepError(error.code, `The local model failed. ${error.message}`) : error;
  });
  return unlessAborted(job, signal);
}
