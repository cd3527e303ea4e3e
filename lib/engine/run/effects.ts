import { messageOf, StepError, type Warning } from "@/lib/core/errors";
import type { Json } from "@/lib/core/json";
import { measure, pastLimit } from "@/lib/core/limits";
import type { Attempt, EffectContext } from "@/lib/core/node-context";
import { isPassingFault, throughOutage } from "@/lib/platform/db/outage";
import { giveWayAfter } from "@/lib/platform/give-way";
import { derivedId } from "@/lib/platform/ids";
import { Claim } from "@/lib/platform/in-flight/budget";
import { aboutRun, log } from "@/lib/platform/settings/log";
import { settings } from "@/lib/platform/settings/settings";
import { payerOf } from "@/lib/projects/spending/ledger";
import { checkCaps } from "@/lib/projects/spending/reached-cap";
import type { Journal } from "../records/journal";
import type { StepRecord } from "../records/step-record";
import { checkBudget } from "./budget";

type Kept<Result> = { value: Result } | { error: Warning };

/** Gives the next checkpoint, running `body` if there is none yet. `body` returns its failures as values. That of an effect begins with a write. */
export type Checkpointer = <Result>(
  name: string,
  body: () => Promise<Result>,
  isEffect?: boolean,
) => Promise<Result>;

/** Room for what an effect wraps around a value, such as `{ status, headers, body }`. */
const WRAPPING_DEPTH = 16;

/** The durable part of what one try is handed. `phase` keeps the keys of a follow-up, and of each repeat, apart from the step's first. */
export function effectContext(
  journal: Journal,
  record: StepRecord,
  nodeId: string,
  phase: "effect" | "follow-up" | `repeat ${number}`,
  checkpointer: Checkpointer,
  beforeEffect?: () => Promise<void>,
): EffectContext {
  const { run, signal } = journal;
  let checkpoints = 0;
  const attempt = (): Attempt => ({
    idempotencyKey: derivedId(record.id, phase, checkpoints),
    deadline: run.deadline,
  });
  const ofEffects: Checkpointer = (name, body) => checkpointer(name, body, true);
  const next = (name: string): string => {
    record.countCheckpoint();
    return `${nodeId}:${name}:${++checkpoints}`;
  };
  return {
    run,
    nodeId,
    stepId: record.id,
    record,
    signal,
    checkBudget: async (justSpent) => {
      if (!justSpent && journal.hasCaps) await checkCaps(payerOf(run));
      await checkBudget(run, justSpent);
    },
    observe: (name, read) =>
      keep(journal, checkpointer, next(name), () => throughOutage(() => read(attempt()))),
    checkpoint: (name, effect) =>
      keep(journal, ofEffects, next(name), async () => {
        record.beginEffect();
        // The write is also the last look at the run's status before anything happens outside.
        await Promise.all([journal.write(), beforeEffect?.()]);
        return effect(attempt());
      }),
  };
}

async function keep<Result>(
  journal: Journal,
  checkpointer: Checkpointer,
  name: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const { run, signal } = journal;
  signal.throwIfAborted();
  const claim = new Claim(run.projectId, undefined, [...run.lineage, run.id]);
  let bytes: number | undefined;
  const attempt = async (): Promise<Kept<Result>> => {
    try {
      const value = await claim.run(work);
      journal.noteProgress();
      await giveWayAfter(claim.size);
      bytes = checkedSize(value);
      await giveWayAfter(bytes);
      return { value };
    } catch (error) {
      signal.throwIfAborted();
      return { error: stepFailure(error, journal) };
    }
  };
  try {
    const kept = await checkpointer(name, attempt);
    if ("error" in kept) throw new StepError(kept.error.code, kept.error.message);
    journal.claim.keep(bytes ?? checkedSize(kept.value), claim);
    return kept.value;
  } finally {
    claim.release();
  }
}

/** Refuses a value that is nested thousands deep, as writing it out would overflow the stack. */
function checkedSize(value: unknown): number {
  const { limits } = settings();
  const { exceeded, bytes } = measure((value ?? null) as Json, {
    ...limits,
    payloadBytes: Number.MAX_SAFE_INTEGER,
    jsonDepth: limits.jsonDepth + WRAPPING_DEPTH,
  });
  if (!exceeded) return bytes;
  throw new StepError("limit_exceeded", `The reply ${pastLimit(limits, "jsonDepth")}`);
}

/**
 * An outage of the database is no fault of the step. One that nothing has waited through drops this
 * copy of the run, and a sweep starts the run again from its checkpoints.
 */
export function stepFailure(error: unknown, journal: Journal): Warning {
  if (error instanceof StepError) return { code: error.code, message: error.message };
  const { run, signal } = journal;
  if (isPassingFault(error)) {
    log().warn(aboutRun(run), `A run waits for the database: ${messageOf(error)}`);
    journal.abandon();
    throw signal.reason;
  }
  log().error({ err: error, ...aboutRun(run) }, "A run met an unexpected error");
  return {
    code: "internal_error",
    message: `Switchboard met an unexpected error: ${messageOf(error)}`,
  };
}
