// The job that runs a local model. Only its process ever loads the runtime.
import { readFile, stat } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { Tokenizer } from "@huggingface/tokenizers";
import type * as Onnx from "onnxruntime-node";
import { messageOf, StepError } from "@/lib/core/errors";
import { cutText } from "@/lib/core/json";
import type { ModelFiles } from "./model-files";

interface LoadedModel {
  runtime: typeof Onnx;
  session: Onnx.InferenceSession;
  tokenizer: Tokenizer;
}

const MOST_TOKENS = 256;
const LONGEST_TEXT = MOST_TOKENS * 16;

let loaded: { key: string; model: LoadedModel } | undefined;

export async function embedTexts(job: {
  files: ModelFiles;
  texts: string[];
}): Promise<Float32Array[]> {
  const runtime = await loadRuntime();
  try {
    const model = await loadModel(runtime, job.files);
    const vectors: Float32Array[] = [];
    // One at a time: a quantised model would give a text another vector in other company.
    for (const text of job.texts) vectors.push(await embedText(model, text));
    return vectors;
  } catch (error) {
    throw new StepError("model_unavailable", `The local model cannot be run: ${messageOf(error)}`);
  }
}

async function loadRuntime(): Promise<typeof Onnx> {
  // The runtime reports to its maker unless this is set before it loads.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  try {
    return await import("onnxruntime-node");
  } catch {
    throw new StepError(
      "model_unavailable",
      `A local model needs the package onnxruntime-node, which is not installed or has no binary for ${process.platform} on ${process.arch}. Use an embedding server instead.`,
    );
  }
}

async function loadModel(runtime: typeof Onnx, files: ModelFiles): Promise<LoadedModel> {
  const key = `${files.weights}:${(await stat(files.weights)).mtimeMs}`;
  if (loaded?.key === key) return loaded.model;
  const previous = loaded;
  loaded = undefined;
  await previous?.model.session.release();
  const tokenizer = new Tokenizer(
    JSON.parse(await readFile(files.tokenizer, "utf8")),
    JSON.parse(await readFile(files.tokenizerConfig, "utf8").catch(() => "{}")),
  );
  // Half the cores at most, so that the server and its database keep theirs.
  const intraOpNumThreads = Math.min(Math.ceil(availableParallelism() / 2), 4);
  const session = await runtime.InferenceSession.create(files.weights, { intraOpNumThreads });
  loaded = { key, model: { runtime, session, tokenizer } };
  return loaded.model;
}

async function embedText(model: LoadedModel, text: string): Promise<Float32Array> {
  const { runtime, session, tokenizer } = model;
  const all = tokenizer.encode(cutText(text, LONGEST_TEXT).trim() || "-").ids;
  // The last token marks the end, and is kept.
  const ids =
    all.length > MOST_TOKENS ? all.toSpliced(MOST_TOKENS - 1, all.length - MOST_TOKENS) : all;
  const feeds = session.inputNames.map((name) => {
    const values = name === "input_ids" ? ids : ids.map(() => Number(name === "attention_mask"));
    const data = BigInt64Array.from(values, BigInt);
    return [name, new runtime.Tensor("int64", data, [1, ids.length])];
  });
  const outputs = await session.run(Object.fromEntries(feeds));
  const output = outputs.sentence_embedding ?? outputs[session.outputNames[0] ?? ""];
  if (output?.type !== "float32") throw new Error("It gives no vectors of 32-bit numbers.");
  // The sum over the tokens points the same way as their mean.
  const sum = new Float32Array(output.dims.at(-1) ?? 0);
  (output.data as Float32Array).forEach((value, at) => {
    sum[at % sum.length] = (sum[at % sum.length] ?? 0) + value;
  });
  return sum;
}
