import { setMaxListeners } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { StepError } from "@/lib/core/errors";
import type { Json } from "@/lib/core/json";
import { LIMIT_VARIABLES, measure, MEGABYTE } from "@/lib/core/limits";
import type { Ending } from "@/lib/core/node-context";
import { inTransaction } from "@/lib/platform/db/transaction";
import { giveWayAfter } from "@/lib/platform/give-way";
import { Claim } from "@/lib/platform/in-flight/budget";
import { aboutRun, log } from "@/lib/platform/settings/log";
import { settings } from "@/lib/platform/settings/settings";
import { RunOver } from "../run-over";
import { endTree } from "./end-run";
import type { Run } from "./run";
import { queryTogether } from "./store";
import {
  recordsStatement,
  type ComputedRun,
  type Records,
  type SpanRow,
  type StepRow,
  type Written,
} from "./write-records";

/** How long a record may wait for a write to ride along with, before it gets one of its own. */
const LINGER_MS = 100;
const MAX_UNWRITTEN_LENGTH = 8 * MEGABYTE;
/** A run holds all of its outputs in memory, so together they may be only this many payloads. */
const PAYLOADS_PER_RUN = 20;

interface JournalOptions {
  /** Then its run has ended already. */
  isFollowUp?: boolean;
  /** The length of unwritten records at which it is full. */
  longest?: number;
  onWrite?: () => void;
}

/** A result that the run has gone on with, and that has no checkpoint yet. */
export interface Unstored {
  /** Undefined if there is none. */
  checkpoint(): Promise<void> | undefined;
  /** The run's end will hold the result. */
  noteEnding(): void;
}

/** Gathers a run's records, so that many cost one write, and knows when the run is over for this process. */
export class Journal {
  /** The results of its effects, which a run holds for as long as it is in memory. */
  readonly claim: Claim;
  /** Whether its project had a spending cap when a span was last stored. */
  hasCaps = false;
  unstored: Unstored | undefined;
  /** Settles when no write is on its way. One that waits through an outage can outlast the copy. */
  sent: Promise<unknown> = Promise.resolve();
  private readonly controller = new AbortController();
  private steps = new Map<string, StepRow>();
  private spans = new Map<string, SpanRow>();
  private readonly sentInputs = new Map<string, string | null>();
  private children: ComputedRun[] = [];
  /** The computed children that a write has stored, until they are asked about. */
  private readonly newChildren = new Set<string>();
  private progressed = false;
  private unwrittenLength = 0;
  private timer: NodeJS.Timeout | undefined;
  private lastWrite: Promise<unknown> = Promise.resolve();
  private nextWrite: Promise<void> | undefined;
  private childrenWrite: Promise<void> | undefined;
  private countedBytes = 0;

  constructor(
    readonly run: Run,
    /** Null for a run that is not stored yet. Its records can only be taken, and a write abandons it. */
    private readonly processId: string | null,
    private readonly options: JournalOptions,
  ) {
    this.claim = new Claim(run.projectId, run.id, run.lineage);
    // Any number of parallel steps, items and calls listen to it, which Node would take for a leak.
    setMaxListeners(0, this.signal);
  }

  /** Aborts when the run ends here or anywhere, is parked or is lost. */
  get signal(): AbortSignal {
    return this.controller.signal;
  }

  get isFull(): boolean {
    return this.unwrittenLength > (this.options.longest ?? MAX_UNWRITTEN_LENGTH);
  }

  /** Counts a value towards the run's total, and gives its size. Throws a `StepError` once that is past its limit. */
  count(value: Json): number {
    const { limits } = settings();
    const total = PAYLOADS_PER_RUN * limits.payloadBytes;
    const room = { ...limits, jsonDepth: Infinity, payloadBytes: total - this.countedBytes };
    const { exceeded, bytes } = measure(value, room);
    this.countedBytes += bytes;
    if (!exceeded) return bytes;
    const message = `The run's steps hold more than ${total / MEGABYTE} MB together (${PAYLOADS_PER_RUN} times ${LIMIT_VARIABLES.payloadBytes}).`;
    throw new StepError("limit_exceeded", message);
  }

  addStep(step: StepRow): void {
    this.steps.set(step.id, step);
    this.added((step.input?.length ?? 0) + (step.output?.length ?? 0));
  }

  addSpan(span: SpanRow): void {
    this.spans.set(span.id, span);
    this.added(span.data.length);
  }

  /** Stores a whole child with the next write. False if it was stored before. */
  async writeChild(child: ComputedRun): Promise<boolean> {
    this.children.push(child);
    // Its siblings are being computed too.
    await (this.childrenWrite ??= nextTurn().then(() => {
      this.childrenWrite = undefined;
      return this.write();
    }));
    return this.newChildren.delete(child.id);
  }

  noteProgress(): void {
    this.progressed = true;
  }

  /** Stores all that was added so far. Throws `RunOver` unless the run is still this process's. */
  write(): Promise<void> {
    this.nextWrite ??= this.inTurn(async () => {
      this.nextWrite = undefined;
      if (this.processId === null) this.abandon();
      await giveWayAfter(this.unwrittenLength);
      // No record may show a result that recovery would ask for again.
      for (let storing; (storing = this.unstored?.checkpoint());) await storing;
      this.signal.throwIfAborted();
      const sending = this.send(this.take());
      this.sent = sending.catch(() => {});
      const [written] = await sending;
      if (!written) this.abandon();
      this.hasCaps = written?.hasCaps ?? this.hasCaps;
      for (const id of written?.children ?? []) this.newChildren.add(id);
      this.signal.throwIfAborted();
      this.options.onWrite?.();
    });
    return this.nextWrite;
  }

  /** The same, but it makes no write if an earlier one has taken all. */
  async settle(): Promise<void> {
    await (this.steps.size + this.spans.size > 0 ? this.write() : this.lastWrite);
    this.signal.throwIfAborted();
  }

  /** Stores the last records with the final status, unless the run has one. Gives the runs that this ended. */
  end(ending: Ending): Promise<string[]> {
    this.unstored?.noteEnding();
    return this.inTurn(async () => {
      await giveWayAfter(this.unwrittenLength);
      this.signal.throwIfAborted();
      const statement = recordsStatement(this.run, this.processId, this.take(), ending);
      if (ending.status !== "succeeded")
        return inTransaction((client) => endTree(client, statement, ending));
      // A run that succeeded has nothing still going, so one statement does.
      const rows = await queryTogether<Written>(statement);
      return rows.map((row) => row.id);
    });
  }

  /** Unwinds all that this copy of the run is doing, and changes nothing that is stored. */
  abandon(): void {
    clearTimeout(this.timer);
    if (!this.signal.aborted) this.controller.abort(new RunOver());
    this.claim.release();
  }

  private async send(records: Records): Promise<Written[]> {
    try {
      return await queryTogether<Written>(recordsStatement(this.run, this.processId, records));
    } catch (error) {
      if (!records.steps.some(({ isCheckpoint }) => isCheckpoint)) throw error;
      // That row was a result's only copy. A sweep starts the run again, with its checkpoints in DBOS.
      log().error({ err: error, ...aboutRun(this.run) }, "Could not store a step's result");
      this.abandon();
      throw this.signal.reason;
    }
  }

  private inTurn<Result>(write: () => Promise<Result>): Promise<Result> {
    const done = this.lastWrite.then(write);
    this.lastWrite = done.catch(() => {});
    return done;
  }

  private added(length: number): void {
    this.unwrittenLength += length;
    if (this.processId === null || this.signal.aborted) return;
    this.timer ??= setTimeout(() => {
      this.write().catch((error: unknown) => {
        if (!(error instanceof RunOver))
          log().error({ err: error, ...aboutRun(this.run) }, "Could not store records");
      });
    }, LINGER_MS).unref();
  }

  /** A step is written before each of its effects, and the stored row keeps an input that is left out. */
  private withoutSentInput(step: StepRow): StepRow {
    const isSent = this.sentInputs.get(step.id) === step.input;
    if (step.finishedAt) this.sentInputs.delete(step.id);
    else this.sentInputs.set(step.id, step.input);
    return isSent ? { ...step, input: null } : step;
  }

  take(): Records {
    const records = {
      steps: [...this.steps.values()].map((step) => this.withoutSentInput(step)),
      spans: [...this.spans.values()],
      children: this.children,
      progressed: this.progressed,
      isFollowUp: this.options.isFollowUp ?? false,
    };
    clearTimeout(this.timer);
    this.timer = undefined;
    this.steps = new Map();
    this.spans = new Map();
    this.children = [];
    this.progressed = false;
    this.unwrittenLength = 0;
    return records;
  }
}
