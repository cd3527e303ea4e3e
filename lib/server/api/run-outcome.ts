// What the OpenAI and MCP addresses share: they hold a request for as long as its run works.
import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE_MS } from "@/lib/core/deadline";
import { messageOf } from "@/lib/core/errors";
import type { ExecutionView } from "@/lib/core/execution-views";
import { isFinal } from "@/lib/core/run";
import { engine } from "@/lib/engine/handle";
import { readExecution } from "@/lib/features/executions/read";
import { prisma } from "@/lib/platform/db/client";
import { log } from "@/lib/platform/settings/log";
import { HEARTBEAT_MS } from "./event-stream";

const PAUSED_POLL_MS = 500;

export function isWorking({ status }: ExecutionView): boolean {
  return !isFinal(status) && status !== "waiting";
}

/** The run once it is final or has long to wait, or as it is when `signal` aborts. */
export async function outcomeOf(
  started: ExecutionView,
  signal: AbortSignal,
  onHeartbeat?: () => Promise<void>,
): Promise<ExecutionView> {
  let run = started;
  while (!signal.aborted && (await goesOnSoon(run))) {
    await (isWorking(run)
      ? engine().waitWhileRunning(run.id, HEARTBEAT_MS, signal)
      : sleep(PAUSED_POLL_MS));
    run = await readExecution(run.id);
    if (await goesOnSoon(run)) await onHeartbeat?.();
  }
  return run;
}

/** It works, or nothing in its tree waits for a person or for more than a minute. */
async function goesOnSoon({ id, status }: ExecutionView): Promise<boolean> {
  if (status !== "waiting") return !isFinal(status);
  const soon = new Date(Date.now() + MINUTE_MS);
  const long = [{ task: { isNot: null } }, { dueAt: null }, { dueAt: { gt: soon } }];
  const where = { execution: { rootId: id }, status: "open", OR: long };
  return !(await prisma().wait.findFirst({ where, select: { id: true } }));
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
  return `This request is waiting for a person, a time or another system, and goes on by itself. Do not send it again. Its run is ${id}.`;
}

export function failureNotice({ id, status, error }: ExecutionView): string {
  const ending =
    { cancelled: "was cancelled", timed_out: "timed out" }[status as string] ?? "failed";
  return `The run ${id} ${ending}${error ? `: ${error.message}` : "."}`;
}
