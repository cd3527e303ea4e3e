// Brings a model from Hugging Face into the data directory. Only an admin's connection names one.
import { createWriteStream } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { MINUTE_MS } from "@/lib/core/deadline";
import { messageOf, StepError } from "@/lib/core/errors";
import { MEGABYTE } from "@/lib/core/limits";
import { guardedFetch } from "@/lib/platform/egress/guarded-fetch";
import { settings } from "@/lib/platform/settings/settings";
import { isModelFolder } from "@/lib/projects/connection-schema";
import type { LocalModelStatus } from "@/lib/projects/settings-views";
import {
  findModelFiles,
  TOKENIZER_CONFIG_FILE,
  TOKENIZER_FILE,
  WEIGHT_FILES,
  type ModelFiles,
} from "./model-files";

type Progress = Pick<LocalModelStatus, "received_bytes" | "total_bytes">;

interface Download {
  progress: Progress;
  done: Promise<void>;
  failure?: { message: string; at: number };
}

const LARGEST_FILE = 1500 * MEGABYTE;
const NO_PROGRESS: Progress = { received_bytes: 0, total_bytes: null };

/** Those under way or failed in this process, by folder. */
const downloads = new Map<string, Download>();

function folderOf(model: string): string {
  if (isModelFolder(model)) return model;
  return path.join(settings().dataDir, "models", model.replace("/", "--"));
}

/** A machine that lacks the model fetches it, as after a restore. It tries once a minute at most. */
export async function obtainModel(model: string): Promise<ModelFiles> {
  const folder = folderOf(model);
  const present = await findModelFiles(folder);
  if (present) return present;
  const failedAt = downloads.get(folder)?.failure?.at ?? 0;
  if (Date.now() - failedAt > MINUTE_MS) await startDownload(model);
  await downloads.get(folder)?.done;
  const files = await findModelFiles(folder);
  if (files) return files;
  const { error } = await modelStatus(model);
  throw new StepError("model_unavailable", error ?? `${model} has not been downloaded.`);
}

export async function modelStatus(model: string): Promise<LocalModelStatus> {
  const folder = folderOf(model);
  const download = downloads.get(folder);
  if (await findModelFiles(folder)) return { status: "ready", ...NO_PROGRESS, error: null };
  const error = isModelFolder(model)
    ? `The folder ${model} must hold ${TOKENIZER_FILE} and one of: ${WEIGHT_FILES.join(", ")}.`
    : (download?.failure?.message ?? null);
  const status = error ? "failed" : download ? "downloading" : "missing";
  return { status, ...(download?.progress ?? NO_PROGRESS), error };
}

/** Resolves once it has begun. Does nothing if the model is there, or on its way. */
export async function startDownload(model: string): Promise<void> {
  const folder = folderOf(model);
  if (isModelFolder(model) || (await findModelFiles(folder))) return;
  if (downloads.has(folder) && !downloads.get(folder)?.failure) return;
  const progress = { ...NO_PROGRESS };
  const download: Download = {
    progress,
    done: fetchModel(model, folder, progress).then(
      () => void downloads.delete(folder),
      (error: unknown) => {
        const message = `${model} could not be downloaded. ${messageOf(error)}`;
        download.failure = { message, at: Date.now() };
      },
    ),
  };
  downloads.set(folder, download);
}

/** The folder appears whole or not at all, whichever process makes it. */
async function fetchModel(model: string, folder: string, progress: Progress): Promise<void> {
  await mkdir(path.dirname(folder), { recursive: true });
  const staged = await mkdtemp(`${folder}.part-`);
  try {
    await fetchFirst(model, [TOKENIZER_FILE], staged);
    await fetchFirst(model, [TOKENIZER_CONFIG_FILE], staged);
    await fetchFirst(model, WEIGHT_FILES, staged, progress);
    await rename(staged, folder).catch(async (error: unknown) => {
      if (!(await findModelFiles(folder))) throw error;
    });
  } finally {
    await rm(staged, { recursive: true, force: true });
  }
}

async function fetchFirst(
  model: string,
  names: string[],
  folder: string,
  progress: Progress = { ...NO_PROGRESS },
): Promise<void> {
  const hub = settings().modelHub;
  const silence = new AbortController();
  const giveUp = (): void => silence.abort(new Error(`${hub} was silent for a minute.`));
  const timer = setTimeout(giveUp, MINUTE_MS).unref();
  try {
    for (const name of names) {
      const address = `${hub}/${model}/resolve/main/${name}`;
      // Whoever runs the instance chose the hub, which may be a mirror on their own network.
      const response = await guardedFetch(address, { signal: silence.signal }, { trusted: true });
      if (!response.ok) await response.body?.cancel();
      if (response.status === 404) continue;
      if (!response.ok) throw new Error(`${hub} answered ${response.status} for ${name}.`);
      progress.total_bytes = Number(response.headers.get("content-length")) || null;
      const counted = async function* (): AsyncGenerator<Uint8Array> {
        for await (const chunk of response.body ?? []) {
          progress.received_bytes += chunk.length;
          if (progress.received_bytes > LARGEST_FILE) throw new Error(`${name} is over 1,500 MB.`);
          timer.refresh();
          yield chunk;
        }
      };
      return await pipeline(counted, createWriteStream(path.join(folder, path.basename(name))));
    }
    throw new Error(`${hub} has no ${names[0]} for it. It must be a model in ONNX format.`);
  } finally {
    clearTimeout(timer);
  }
}
