import { setMaxListeners } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { StepError } from "@/lib/core/errors";
import type { Json } from "@/lib/core/json";
import { LIMIT_VARIABLES, measure, MEGABYTE } from "@/lib/core/limits";
import type { Ending } from "@/lib/core/node-context";
import { aboutRun, log } from "@/lib/platform/settings/log";
import { settings } from "@/lib/platform/settings/settings";
import type { Live } from "../live/live";
import { RunOver, type Run } from "../run/run";
import { Activity } from "../waits/activity";
import { endTree } from "./end-run";
import type { Endings } from "./endings";
import { query } from "./store";
import { inTransaction } from "./transaction";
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

/** Gathers a run's records, so that many cost one write, and knows when the run is over. */
export class Journal {
  readonly activity: Activity;
  private readonly controller = new AbortController();
  private readonly stopWatching: (() => void) | undefined;
  protected steps = new Map<string, StepRow>();
  private spans = new Map<string, SpanRow>();
  private readonly sentInputs = new Map<string, string | null>();
  private children: ComputedRun[] = [];
  /** The computed children that a write has stored, until they are asked about. */
  private readonly newChildren = new Set<string>();
  private progressed = false;
  protected unwrittenLength = 0;
  private timer: NodeJS.Timeout | undefined;
  private lastWrite: Promise<unknown> = Promise.resolve();
  private nextWrite: Promise<void> | undefined;
  private childrenWrite: Promise<void> | undefined;
  private closed = false;
  private countedBytes = 0;

  constructor(
    readonly run: Run,
    private readonly executorId: string,
    /** Null for a follow-up, whose run has ended already. */
    private readonly endings: Endings | null,
    private readonly live?: Live,
  ) {
    setMaxListeners(0, this.signal);
    this.stopWatching = endings?.watch(run.id, () => this.letGo());
    this.activity = new Activity(this, endings?.waits ?? null);
  }

  /** Aborts when the run ends or is let go, here or anywhere. */
  get signal(): AbortSignal {
    return this.controller.signal;
  }

  get isFull(): boolean {
    return this.unwrittenLength > MAX_UNWRITTEN_LENGTH;
  }

  /** Counts a value towards the run's total. Throws a `StepError` once that is past its limit. */
  count(value: Json): void {
    const { limits } = settings();
    const total = PAYLOADS_PER_RUN * limits.payloadBytes;
    const room = { ...limits, jsonDepth: Infinity, payloadBytes: total - this.countedBytes };
    const { exceeded, bytes } = measure(value, room);
    this.countedBytes += bytes;
    if (!exceeded) return;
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

  /** Stores all that was added so far. Throws `RunOver` if the run has ended. */
  write(): Promise<void> {
    this.nextWrite ??= this.inTurn(async () => {
      this.nextWrite = undefined;
      this.signal.throwIfAborted();
      const { text, values, name } = recordsStatement(this.run, this.executorId, this.take());
      const [written] = await query<Written>(text, values, name);
      if (!written) this.letGo();
      for (const id of written?.children ?? []) this.newChildren.add(id);
      this.signal.throwIfAborted();
      this.live?.noteRecords(this.run.id);
    });
    return this.nextWrite;
  }

  /** Stores the last records together with the final status, unless the run has one already. */
  end(ending: Ending): Promise<void> {
    return this.inTurn(async () => {
      const statement = recordsStatement(this.run, this.executorId, this.take(), ending);
      // A run that succeeded has nothing still going, so one statement does.
      const ended =
        ending.status === "succeeded"
          ? (await query<{ id: string }>(statement.text, statement.values, statement.name)).map(
              (row) => row.id,
            )
          : await inTransaction((client) => endTree(client, statement, ending));
      if (ended.length > 0) await this.endings?.announce(ended, ending);
      else await this.endings?.check([this.run.id]);
    });
  }

  /** Unwinds all that this copy of the run is doing, and changes nothing that is stored. */
  letGo(): void {
    this.controller.abort(new RunOver());
  }

  close(): void {
    this.activity.close();
    this.closed = true;
    clearTimeout(this.timer);
    this.stopWatching?.();
  }

  private inTurn(write: () => Promise<void>): Promise<void> {
    const done = this.lastWrite.then(write);
    this.lastWrite = done.catch(() => {});
    return done;
  }

  private added(length: number): void {
    this.unwrittenLength += length;
    if (this.closed) return;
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

  private take(): Records {
    const records = {
      steps: [...this.steps.values()].map((step) => this.withoutSentInput(step)),
      spans: [...this.spans.values()],
      children: this.children,
      progressed: this.progressed,
      afterwards: this.endings === null,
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
