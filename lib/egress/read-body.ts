import { StepError } from "@/lib/contract/errors";
import { pastLimit } from "@/lib/contract/limits";
import { settings } from "@/lib/settings/settings";

/** The whole body. Hangs up as soon as it is known to pass `maxBytes`, counted decompressed. */
export async function readBody(
  response: Response,
  maxBytes: number,
  limit: "payloadBytes" | "fileBytes" = "payloadBytes",
): Promise<Buffer> {
  if (!response.body) return Buffer.alloc(0);
  const reader = response.body.getReader();
  const compressed = response.headers.has("content-encoding");
  const declared = compressed ? 0 : Number(response.headers.get("content-length")) || 0;
  const chunks: Uint8Array[] = [];
  let size = 0;
  while (Math.max(size, declared) <= maxBytes) {
    const { done, value } = await reader.read();
    if (done) return Buffer.concat(chunks, size);
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel().catch(() => undefined);
  const limits = { ...settings().limits, [limit]: maxBytes };
  throw new StepError("response_too_large", `The reply ${pastLimit(limits, limit)}`);
}
