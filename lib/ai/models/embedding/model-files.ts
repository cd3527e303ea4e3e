import { stat } from "node:fs/promises";
import path from "node:path";

/** The paths of what a local model is made of. */
export interface ModelFiles {
  weights: string;
  tokenizer: string;
  tokenizerConfig: string;
}

/** In order of preference. The quantised weights are a quarter of the size, and faster. */
export const WEIGHT_FILES = [
  "onnx/model_quantized.onnx",
  "onnx/model.onnx",
  "model_quantized.onnx",
  "model.onnx",
];
export const TOKENIZER_FILE = "tokenizer.json";
export const TOKENIZER_CONFIG_FILE = "tokenizer_config.json";

/** Null unless the folder has weights and a tokenizer. The tokenizer's config may be missing. */
export async function findModelFiles(folder: string): Promise<ModelFiles | null> {
  const tokenizer = path.join(folder, TOKENIZER_FILE);
  const tokenizerConfig = path.join(folder, TOKENIZER_CONFIG_FILE);
  if (!(await isFile(tokenizer))) return null;
  for (const name of WEIGHT_FILES) {
    const weights = path.join(folder, name);
    if (await isFile(weights)) return { weights, tokenizer, tokenizerConfig };
  }
  return null;
}

function isFile(file: string): Promise<boolean> {
  return stat(file).then(
    (found) => found.isFile(),
    () => false,
  );
}
