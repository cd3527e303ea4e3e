import { z } from "zod";
import { tryJson } from "@/lib/core/json-text";
import { sendTo } from "../client/send";
import { pacerOf } from "../pacer";
import { ModelError, ModelFailure } from "../protocol/failure";
import { safeQuote } from "../safe-quote";
import { withDeadline } from "@/lib/core/deadline";
import { messageOf } from "@/lib/core/errors";
import { cutText } from "@/lib/core/json";
import { MEGABYTE } from "@/lib/core/limits";
import { readBody } from "@/lib/platform/egress/read-body";
import { DEFAULT_IDLE_TIMEOUT_SECONDS } from "@/lib/projects/connection-schema";
import type { ConnectionState } from "@/lib/projects/stored-connection";

const LONGEST_TEXT = 4000;
const MOST_DIMENSIONS = 8192;
const LONGEST_DETAIL = 500;

const replySchema = z.object({
  data: z.array(
    z.object({
      index: z.int().optional(),
      embedding: z.array(z.number()).min(1).max(MOST_DIMENSIONS),
    }),
  ),
});

/** One request to an OpenAI-compatible `/embeddings`. */
export async function serverEmbed(
  { name, id, connection }: { name: string; id?: string; connection: ConnectionState },
  texts: string[],
  signal: AbortSignal,
): Promise<Float32Array[]> {
  const seconds = connection.options.idle_timeout_seconds ?? DEFAULT_IDLE_TIMEOUT_SECONDS;
  const silent = (): Error => new ModelFailure("model_stalled", `No reply came in ${seconds} s.`);
  const send = (): Promise<Float32Array[]> =>
    withDeadline(signal, Date.now() + seconds * 1000, silent, (limited) =>
      request(connection, texts, limited),
    );
  try {
    return await (id ? pacerOf(id, connection.options).run(send, signal) : send());
  } catch (error) {
    signal.throwIfAborted();
    const failure =
      error instanceof ModelFailure ? error : new ModelFailure("model_error", messageOf(error));
    const detail = safeQuote(failure.detail, connection.secrets, LONGEST_DETAIL);
    throw new ModelError(failure, `The connection "${name}" ${failure.message}: ${detail}`);
  }
}

async function request(
  connection: ConnectionState,
  texts: string[],
  signal: AbortSignal,
): Promise<Float32Array[]> {
  const { base_url, model, extra_body } = connection.options;
  const url = new URL(base_url ?? "");
  url.pathname = url.pathname.replace(/\/?$/, "/embeddings");
  // Servers refuse an empty text.
  const input = texts.map((text) => cutText(text, LONGEST_TEXT).trim() || "-");
  const body = JSON.stringify({ ...extra_body, model, input });
  const response = await sendTo(connection, url, { method: "POST", body, signal });
  const reply = replySchema.safeParse(tryJson(String(await readBody(response, 10 * MEGABYTE))));
  const items = reply.data?.data ?? [];
  const dimensions = new Set(items.map(({ embedding }) => embedding.length));
  if (items.length !== texts.length || dimensions.size !== 1) {
    throw new ModelFailure("model_error", "Its reply does not hold one embedding for each text.");
  }
  return items
    .sort((first, second) => (first.index ?? 0) - (second.index ?? 0))
    .map(({ embedding }) => Float32Array.from(embedding));
}
