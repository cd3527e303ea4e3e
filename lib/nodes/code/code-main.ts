// The entry of a thread that runs Code steps, one at a time.
import { constants, setPriority } from "node:os";
import { parentPort } from "node:worker_threads";
import { abridged } from "@/lib/core/json";
import type { CodeJob, ConsoleLine, ThreadMessage } from "./messages";
import { runInSandbox } from "./sandbox";

const MAX_LINES = 500;
const MAX_PRINTED_LENGTH = 50_000;
const MAX_LINE_LENGTH = 5000;
const GIVE_WAY_AFTER_MS = 1000;

function send(message: ThreadMessage): void {
  parentPort?.postMessage(message);
}

function boundedPrinter(): (line: ConsoleLine) => boolean {
  let lines = 0;
  let length = 0;
  return ({ level, text }) => {
    if (++lines > MAX_LINES || length >= MAX_PRINTED_LENGTH) {
      send({ printed: { level: "warn", text: "The console is full. The rest was left out." } });
      return false;
    }
    const kept = abridged(text, MAX_LINE_LENGTH);
    length += kept.length;
    send({ printed: { level, text: kept } });
    return true;
  };
}

/** Lets all other work have the processor first. Only on Linux is a priority the thread's own. */
function giveWay(): void {
  try {
    if (process.platform === "linux") setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // The process was started at a lower priority still.
  }
}

async function serve(job: CodeJob): Promise<void> {
  send({ started: true });
  const start = performance.now();
  let gaveWay = false;
  const isTimeUp = (): boolean => {
    const elapsed = performance.now() - start;
    if (!gaveWay && elapsed > GIVE_WAY_AFTER_MS) {
      gaveWay = true;
      giveWay();
    }
    return elapsed > job.timeoutMs;
  };
  const outcome = await runInSandbox(job, { print: boundedPrinter(), isTimeUp });
  // A priority cannot be raised again.
  send({ outcome, reusable: !gaveWay });
}

parentPort?.on("message", (job: CodeJob) => void serve(job));
