// Stand-ins for embedding models. They know only that the words of one group mean the same.
import { startService, type Service } from "./web-service";

export const MEANINGS = [
  ["leave", "holiday", "vacation"],
  ["laptop", "computer", "notebook"],
  ["invoice", "bill"],
];
const DIMENSIONS = MEANINGS.length + 1;

function vectorOf(text: string): number[] {
  const words = text.toLowerCase().match(/\w+/g) ?? [];
  return [...MEANINGS.map((group) => words.filter((word) => group.includes(word)).length), 0.1];
}

export interface EmbeddingServer extends Service {
  /** Every text that it has embedded. */
  texts: string[];
  isDown: boolean;
}

export async function startEmbeddingServer(): Promise<EmbeddingServer> {
  const service = await startService(({ body, headers }) => {
    if (server.isDown) return { status: 503, body: { error: `Down for ${headers.authorization}` } };
    const { input } = JSON.parse(body);
    server.texts.push(...input);
    // Out of order, as the protocol allows.
    const data = input.map((text, index) => ({ index, embedding: vectorOf(text) })).reverse();
    return { body: { data } };
  });
  const server = { ...service, texts: [], isDown: false };
  return server;
}

function varint(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...varint(value >>> 7)];
}

/** One field of a protocol buffer: a number, or the parts of a text or a message. */
function field(number: number, ...parts: (number | string | Buffer)[]): Buffer {
  if (typeof parts[0] === "number") return Buffer.from([number << 3, ...varint(parts[0])]);
  const bytes = Buffer.concat(parts.map((part) => Buffer.from(part as string)));
  return Buffer.concat([Buffer.from([(number << 3) | 2, ...varint(bytes.length)]), bytes]);
}

/** The files of an ONNX model that looks each token up in a table. */
export function tinyModelFiles(): Record<string, Buffer> {
  const words = ["[UNK]", ...MEANINGS.flat()];
  const table = Buffer.from(Float32Array.from(words.flatMap(vectorOf)).buffer);
  const value = (name, type) => [field(1, name), field(2, field(1, field(1, type)))];
  const graph = [
    field(1, field(1, "table"), field(1, "input_ids"), field(2, "states"), field(4, "Gather")),
    field(2, "tiny"),
    field(
      5,
      field(1, words.length),
      field(1, DIMENSIONS),
      field(2, 1),
      field(8, "table"),
      field(9, table),
    ),
    field(11, ...value("input_ids", 7)),
    field(12, ...value("states", 1)),
  ];
  const vocab = Object.fromEntries(words.map((word, id) => [word, id]));
  const tokenizer = {
    added_tokens: [],
    normalizer: { type: "Lowercase" },
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: null,
    decoder: null,
    model: { type: "WordPiece", vocab, unk_token: "[UNK]", continuing_subword_prefix: "##" },
  };
  return {
    "onnx/model_quantized.onnx": Buffer.concat([
      field(1, 8),
      field(7, ...graph),
      field(8, field(2, 13)),
    ]),
    "tokenizer.json": Buffer.from(JSON.stringify(tokenizer)),
    "tokenizer_config.json": Buffer.from("{}"),
  };
}

/** Serves the tiny model under any name, as Hugging Face would. `before` may hold a file back, or refuse it. */
export function startModelHub(before = async (_file: string): Promise<number | void> => {}) {
  const files = tinyModelFiles();
  return startService(async ({ url }) => {
    const file = url.split("/resolve/main/")[1];
    const body = files[file];
    const status = (await before(file)) ?? (body ? 200 : 404);
    return status === 200 ? { body, headers: { "content-length": `${body.length}` } } : { status };
  });
}
