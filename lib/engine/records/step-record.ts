import type { Warning } from "@/lib/core/errors";
import { cutText, storableText, type Json } from "@/lib/core/json";
import { DEFAULT_LIMITS, exceededLimit } from "@/lib/core/limits";
import type { NodeResult, Span, StepRecorder } from "@/lib/core/node-context";
import type { ResultSource } from "@/lib/core/rehearsal";
import type { RunError } from "@/lib/core/run";
import type { GraphNode } from "@/lib/core/workflow/graph";
import { derivedId, idWithinTry } from "@/lib/platform/ids";
import type { Journal } from "./journal";
import type { StepRow } from "./write-records";

const MAX_SPAN_NAME_LENGTH = 200;
const COPIED_INPUT_LIMITS = { ...DEFAULT_LIMITS, jsonDepth: Infinity, payloadBytes: 64 * 1024 };

/** A large `previous` is stored as the output of the step before, and not again for each that follows. */
function unlessLarge(previous: Json): Json {
  return exceededLimit(previous, COPIED_INPUT_LIMITS)
    ? "(Over 64 KB. See the output of the step before.)"
    : previous;
}

export type StepOutcome = NodeResult | { error: RunError };

/** Where a step stands among those of its run. */
export interface StepPlace {
  id: string;
  /** The ids of the steps that it runs under, from the top level down. */
  above: string[];
  /** That of its top-level node. */
  position: number;
  /** 0 at the top level. Below that, counts the steps begun under one top-level step. */
  sequence: number;
}

/** An outside call has a fingerprint if it was made, and a source if something took its place. */
type CallNote = { fingerprint: string } | { source: ResultSource };

/** What a follow-up needs to go on with a step's record. */
export interface RecordSoFar {
  place: StepPlace;
  tryNumber: number;
  warnings: Warning[];
  spans: number;
}

/** The record of one step, kept up to date in the run's journal. */
export class StepRecord implements StepRecorder {
  readonly id: string;
  readonly above: string[];
  private row: StepRow;
  private top: StepRecord = this;
  private begunBelow = 0;
  private tryNumber = 1;
  private checkpoints = 0;
  private earlierSpans = 0;
  private readonly openSpans = new Map<string, Span>();
  private readonly callNotes = new Map<string, CallNote>();
  private readonly warnings = new Map<string, Warning>();
  private readonly spans = new Map<string, { position: number; startedAt: Date }>();

  constructor(
    private readonly journal: Journal,
    node: Pick<GraphNode, "id" | "type" | "position">,
    previous?: Json,
    readonly place: StepPlace = {
      id: derivedId(journal.run.id, node.id),
      above: [],
      position: node.position,
      sequence: 0,
    },
  ) {
    this.id = place.id;
    this.above = place.above;
    this.row = {
      id: this.id,
      parentStepId: place.above.at(-1) ?? null,
      position: place.position,
      sequence: place.sequence,
      nodeId: node.id,
      type: node.type,
      status: "running",
      input: previous === undefined ? null : JSON.stringify(unlessLarge(previous)),
      output: null,
      error: null,
      warnings: "[]",
      branch: null,
      source: null,
      fingerprint: null,
      effect: null,
      startedAt: new Date(),
      finishedAt: null,
    };
  }

  get label(): string {
    const activation = this.place.sequence > 0 ? `.${this.place.sequence}` : "";
    return this.row.nodeId + activation + (this.tryNumber > 1 ? `.try${this.tryNumber}` : "");
  }

  soFar(): RecordSoFar {
    const { place, tryNumber } = this;
    return {
      place,
      tryNumber,
      warnings: [...this.warnings.values()],
      spans: this.earlierSpans + this.spans.size,
    };
  }

  continuing({ tryNumber, warnings, spans }: RecordSoFar): this {
    for (const warning of warnings) this.warn(warning);
    this.tryNumber = tryNumber;
    this.earlierSpans = spans;
    return this;
  }

  /** The id of something that belongs to the present try of this step. */
  idOf(kind: string, key: string): string {
    return idWithinTry(this.id, this.tryNumber, kind, key);
  }

  childId(key: string): string {
    return this.idOf("child", key);
  }

  /** The id that the child would have if this node's step were in another run. */
  childIdIn(runId: string, key: string): string {
    return idWithinTry(derivedId(runId, this.row.nodeId), this.tryNumber, "child", key);
  }

  spanId(key: string): string {
    return this.idOf("span", key);
  }

  /** The record of a step that this one runs. */
  below(key: string, node: GraphNode, previous: Json): StepRecord {
    const record = new StepRecord(this.journal, node, previous, {
      id: this.idOf("step", key),
      above: [...this.above, this.id],
      position: this.place.position,
      sequence: ++this.top.begunBelow,
    });
    record.top = this.top;
    return record;
  }

  input(value: Json): void {
    this.update({ input: JSON.stringify(value) });
  }

  warn(warning: Warning): void {
    this.warnings.set(`${warning.code} ${warning.message}`, warning);
    this.update({ warnings: JSON.stringify([...this.warnings.values()]) });
  }

  span(span: Span): void {
    const { key, kind, name, purpose, status, childKey, data, spent } = span;
    const begun = this.spans.get(key) ?? {
      position: this.earlierSpans + this.spans.size,
      startedAt: new Date(),
    };
    this.spans.set(key, begun);
    const isOpen = status === "running" || status === "waiting";
    if (isOpen) this.openSpans.set(key, span);
    else this.openSpans.delete(key);
    this.journal.addSpan({
      ...begun,
      id: this.spanId(key),
      stepId: this.id,
      stepsAbove: this.above,
      kind,
      name: storableText(cutText(name, MAX_SPAN_NAME_LENGTH)),
      purpose: purpose ?? null,
      source: span.source ?? null,
      fingerprint: null,
      ...this.callNotes.get(this.spanId(key)),
      status,
      childId: childKey === undefined ? null : this.childId(childKey),
      data: JSON.stringify(data),
      spent,
      finishedAt: isOpen ? null : new Date(),
    });
  }

  begin(): void {
    this.update({});
  }

  /** Says that the step's result is not its own work. */
  source(source: ResultSource): void {
    this.update({ source });
  }

  /** For the step itself, or for the span with this key when that is next recorded. */
  noteCall(note: CallNote, spanKey?: string): void {
    if (spanKey === undefined) this.update(note);
    else this.callNotes.set(this.spanId(spanKey), note);
  }

  countCheckpoint(): void {
    this.checkpoints += 1;
  }

  /** That of the checkpoint counted last. */
  beginEffect(): void {
    this.update({ effect: this.checkpoints });
  }

  cancelOpenSpans(): void {
    for (const span of this.openSpans.values()) this.span({ ...span, status: "cancelled" });
  }

  beginNextTry(): void {
    this.tryNumber += 1;
    this.earlierSpans += this.spans.size;
    this.spans.clear();
  }

  /** `handedOn` is what its edges get, which a failure has only with an error branch. */
  finish(outcome: StepOutcome, handedOn: NodeResult | null): void {
    const failed = "error" in outcome;
    this.update({
      status: failed ? "failed" : "succeeded",
      error: failed ? JSON.stringify(outcome.error) : null,
      output: handedOn && JSON.stringify(handedOn.output),
      branch: handedOn?.branch === undefined ? null : storableText(handedOn.branch),
      finishedAt: new Date(),
    });
  }

  standForCheckpoint(): void {
    this.update({ isCheckpoint: true });
  }

  skip(): void {
    this.update({ status: "skipped", finishedAt: this.row.startedAt });
  }

  private update(change: Partial<StepRow>): void {
    this.row = { ...this.row, ...change };
    this.journal.addStep(this.row);
  }
}
