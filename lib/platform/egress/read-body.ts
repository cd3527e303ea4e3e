import { StepError } from "@/lib/core/errors";
import { pastLimit } from "@/lib/core/limits";
import { receive } from "@/lib/platform/in-flight/receive";
import { settings } from "@/lib/platform/settings/settings";

type SizeLimit = "payloadBytes" | "fileBytes";

export async function readBody(
  response: Response,
  maxBytes: number,
  limit?: SizeLimit,
): Promise<Buffer> {
  return Buffer.concat(await receive(readChunks(response, maxBytes, limit)));
}

/** Hangs up when its reader stops, or once the body is known to pass `maxBytes`, counted decompressed. */
export async function* readChunks(
  response: Response,
  maxBytes: number,
  limit: SizeLimit = "payloadBytes",
): AsyncGenerator<Uint8Array> {
  if (!response.body) return;
  const reader = response.body.getReader();
  const compressed = response.headers.has("content-encoding");
  const declared = compressed ? 0 : Number(response.headers.get("content-length")) || 0;
  let size = 0;
  try {
    while (Math.max(size, declared) <= maxBytes) {
      const { done, value } = await reader.read();
      if (done) return;
      size += value.length;
      if (size <= maxBytes) yield value;
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
  const limits = { ...settings().limits, [limit]: maxBytes };
  throw new StepError("response_too_large", `The reply ${pastLimit(limits, limit)}`);
}
