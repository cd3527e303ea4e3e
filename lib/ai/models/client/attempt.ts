import { StepError } from "@/lib/core/errors";
import type { Assembler, RawReply } from "../protocol/dialect";
import { ModelFailure } from "../protocol/failure";
import { ReplyReader } from "./read-reply";

/** After the finish reason only the usage is awaited, which is not worth a long silence. */
const USAGE_WAIT_MS = 3000;

export interface AttemptOptions {
  signal: AbortSignal;
  idleSeconds: number;
  assembler: Assembler;
}

/** One request and its reply, given up when the server stays silent for too long. */
export async function attempt(
  send: (signal: AbortSignal) => Promise<Response>,
  { signal, idleSeconds, assembler }: AttemptOptions,
): Promise<RawReply> {
  signal.throwIfAborted();
  const exchange = new AbortController();
  const hangUp = (): void => exchange.abort();
  const reader = new ReplyReader(assembler);
  const idleTimer = setTimeout(hangUp, idleSeconds * 1000);
  let usageTimer: NodeJS.Timeout | undefined;
  signal.addEventListener("abort", hangUp, { once: true });

  function onActivity(): void {
    idleTimer.refresh();
    if (!reader.answered) return;
    usageTimer = usageTimer?.refresh() ?? setTimeout(hangUp, USAGE_WAIT_MS);
  }

  try {
    const { body } = await send(exchange.signal);
    onActivity();
    if (body) await reader.read(body, onActivity);
  } catch (error) {
    const stalled = exchange.signal.aborted;
    hangUp();
    signal.throwIfAborted();
    const lost = stalled || error instanceof StepError;
    if (!lost) throw error;
    if (!reader.answered) throw stalled ? stall(idleSeconds) : brokenBy(error as StepError);
  } finally {
    clearTimeout(idleTimer);
    clearTimeout(usageTimer);
    signal.removeEventListener("abort", hangUp);
  }
  return reader.finish();
}

function stall(seconds: number): ModelFailure {
  const detail = `Nothing came for ${seconds} s (the connection's idle_timeout_seconds).`;
  return new ModelFailure("model_stalled", detail);
}

function brokenBy(error: StepError): ModelFailure {
  return new ModelFailure("model_stream_broken", error.message, { retry: true });
}
