// What the OpenAI and MCP addresses share: they hold a request for as long as its run works.
import { messageOf } from "@/lib/core/errors";
import type { ExecutionView } from "@/lib/core/execution-views";
import { isFinal } from "@/lib/core/run";
import { engine } from "@/lib/engine/handle";
import { readExecution } from "@/lib/features/executions/read";
import { log } from "@/lib/platform/settings/log";
import { HEARTBEAT_MS } from "./event-stream";

export function isWorking({ status }: ExecutionView): boolean {
  return !isFinal(status) && status !== "waiting";
}

/** The run once it is final or waits for a person, or as it is when `signal` aborts. */
export async function outcomeOf(
  started: ExecutionView,
  signal: AbortSignal,
  onHeartbeat?: () => Promise<void>,
): Promise<ExecutionView> {
  let run = started;
  while (isWorking(run) && !signal.aborted) {
    await engine().waitWhileRunning(run.id, HEARTBEAT_MS, signal);
    run = await readExecution(run.id);
    if (isWorking(run)) await onHeartbeat?.();
  }
  return run;
}

export function cancelOnHangUp(id: string, signal: AbortSignal): void {
  if (signal.aborted) void abandon(id);
  else signal.addEventListener("abort", () => void abandon(id), { once: true });
}

/** A run that waits for a person has had its reply, and goes on. */
async function abandon(id: string): Promise<void> {
  try {
    if (isWorking(await readExecution(id))) await engine().cancel(id, "its caller, who hung up");
  } catch (error) {
    log().warn(
      { execution_id: id },
      `A run whose caller hung up could not be cancelled: ${messageOf(error)}`,
    );
  }
}

export function waitingNotice({ id }: ExecutionView): string {
  return `This request is waiting for a person, and goes on when they have answered. Do not send it again. Its run is ${id}.`;
}

export function failureNotice({ id, status, error }: ExecutionView): string {
  const ending =
    { cancelled: "was cancelled", timed_out: "timed out" }[status as string] ?? "failed";
  return `The run ${id} ${ending}${error ? `: ${error.message}` : "."}`;
}
