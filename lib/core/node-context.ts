import type { Warning } from "./errors";
import type { FileValue } from "./file";
import type { Exemption } from "./groups";
import type { Json, JsonObject } from "./json";
import type { TokenUsage } from "./model";
import type { CallEffect, OutsideCall } from "./outside-call";
import type { Rehearsal, ResultSource } from "./rehearsal";
import type {
  FinalStatus,
  Pin,
  PinnedLinks,
  RunBudget,
  RunError,
  RunUser,
  TriggerDetails,
} from "./run";
import type { WaitOutcome, WaitRequest } from "./wait";

/** What is fixed about a run from its start. */
export interface RunFacts {
  id: string;
  projectId: string;
  workflowId: string;
  /** The workflows of the runs above it, from the root down. */
  ancestors: string[];
  user: RunUser | null;
  /** Whose words it holds, if they are not its user's. */
  subject?: string | null;
  exemptFrom?: Exemption;
  /** The project key that started it, or the run at the top of its chain. */
  keyId?: string;
  /** Of whoever started it, or the run at the top of its chain. An IANA name. */
  timezone?: string;
  links: PinnedLinks;
  input: JsonObject;
  /** The files that came with it and, in a conversation, with earlier messages. A child has none. */
  attachments: FileValue[];
  /** The conversation whose turn it is. A child has none. */
  conversationId: string | null;
  triggerDetails?: TriggerDetails;
  /** It, or the run at the top of its chain, is of a draft. */
  isTest: boolean;
  rehearsal?: Rehearsal;
  /** Its own, and those of the runs above it. */
  budgets: RunBudget[];
  /** How long its clocks have stood still. It changes only between one replay and the next. */
  waitedMs: number;
}

/** Reads references. One that finds nothing is a `StepError` that names it. */
export interface Scope {
  /** The value with every `{{ … }}` in it, at any depth, substituted once. `roots` hide others of their names. */
  value(template: Json, roots?: JsonObject): Json;
  /** Always text. `encode` is applied to each substituted value, and not to the text around it. */
  text(template: string, encode?: (value: Json, before: string) => string): string;
  /** What a bare reference finds. */
  read(reference: string): Json;
  /** Like `read`, but undefined when it finds nothing. */
  find(reference: string): Json | undefined;
}

export interface Attempt {
  /** The same when the effect runs again, after a crash or in another try. */
  idempotencyKey: string;
  /** When the run times out, in milliseconds since 1970. */
  deadline: number;
}

export interface ChildRequest {
  /** Distinct within the step. The same key always means the same child. */
  key: string;
  pin: Pin;
  links: PinnedLinks;
  input: JsonObject;
  /** The files in its input, which the caller has checked. They reach the child. */
  fileIds: string[];
  trigger: "agent" | "workflow";
  /** It never outlives its parent's deadline, whatever this says. */
  timeoutMs: number | null;
  /** Cancels the child. */
  signal: AbortSignal;
  /** The caller has seen it parked. Whoever wakes it sets it going, so it is only waited for. */
  isParked?: boolean;
}

/** A child that goes on alone has a ceiling of its own, and nothing that cancels it. */
export type DetachedChildRequest = Omit<ChildRequest, "timeoutMs" | "signal" | "isParked">;

/** Asks for one activation of another node of the graph. */
export interface NodeRequest {
  /** Distinct within the step. The same key always means the same step. */
  key: string;
  nodeId: string;
  previous: Json;
  /** More roots for its references. */
  roots?: JsonObject;
  /** Reaches its executor as `assignment.shared`, by identity. It is never stored. */
  shared?: unknown;
}

export type NodeOutcome = { stepId: string } & (
  { output: Json; branch?: string } | { error: RunError }
);

export interface Ending {
  status: FinalStatus;
  output: Json;
  error: RunError | null;
}

export interface Span {
  /** Distinct within the step. A span is recorded again under its key until it is final. */
  key: string;
  kind: string;
  name: string;
  /** Tells apart spans of one kind, without their data. */
  purpose?: string;
  status: "running" | "waiting" | "refused" | FinalStatus;
  /** The key of the child that it started. */
  childKey?: string;
  source?: ResultSource;
  data: object;
  spent?: TokenUsage & { offline: boolean };
}

/** Adds to the step's record. It is stored before the step's next effect or child begins. */
export interface StepRecorder {
  /** Replaces the default, which is `previous`. */
  input(value: Json): void;
  warn(warning: Warning): void;
  span(span: Span): void;
  spanId(key: string): string;
}

/**
 * The durable part of what an executor gets. After a crash the executor runs again from its top,
 * so outside `checkpoint` it must do the same given the same results, and catch only `StepError`.
 */
export interface EffectContext {
  run: RunFacts;
  nodeId: string;
  stepId: string;
  record: StepRecorder;
  /** Aborts when the run ends. */
  signal: AbortSignal;
  /**
   * Runs an effect, and keeps its JSON result or its `StepError`. Checkpoints are matched by
   * their order: await each before starting the next.
   */
  checkpoint<Result>(name: string, effect: (attempt: Attempt) => Promise<Result>): Promise<Result>;
  /** A checkpoint for a read of something that changes. It spares the write before an effect. */
  observe<Result>(name: string, read: (attempt: Attempt) => Promise<Result>): Promise<Result>;
  /**
   * Inside a checkpoint: throws `budget_exceeded` if a budget is used up or, given what was just
   * spent and is not recorded yet, overdrawn. Before a request, it throws `spending_cap` at a cap.
   */
  checkBudget(justSpent?: TokenUsage): Promise<void>;
}

/** With `retry`, an executor runs again from its top after a failure. */
export interface Tries {
  /** The same object in each try of the step, for counters that must not start again. */
  carry<Value extends object>(key: string, initial: Value): Value;
  /** Makes this try the last, however it fails. */
  stop(): void;
  /** Whether the node has a `retry`. */
  readonly areSeveral: boolean;
  /** If this try fails, the next one starts no sooner than this many milliseconds later. */
  delayNext(milliseconds: number): void;
}

/** All that an executor gets from the engine. */
export interface NodeContext extends EffectContext {
  /** The node's id, with a suffix if that alone would not tell this try from others in the run. */
  label: string;
  tries: Tries;
  previous: Json;
  /** By node id: the outputs that it or its team reads, of the nodes that ran. */
  outputs: JsonObject;
  scope: Scope;
  /** Null unless another step runs this one, by `runNode`. */
  assignment: { shared: unknown } | null;
  /**
   * The one way to call an outside system, awaited like a checkpoint. A test or a replay gets a stub
   * or the recorded result in its place, and is refused if it has neither and the call writes.
   */
  call(call: OutsideCall, effect: CallEffect): Promise<{ output: Json }>;
  /**
   * Shows text to whoever follows the run, and stores nothing. It replaces all from `offset` on in
   * what the step has said so far.
   */
  say(text: string, offset: number): void;
  /**
   * Starts the child unless it exists, and waits for its end. Any number may run at once.
   * Throws `depth_exceeded` or `cycle` if the chain of runs cannot take it.
   */
  runChild(child: ChildRequest): Promise<Ending>;
  /** Like `runChild`, but gives the child's id at once and leaves it to go on alone. */
  startChild(child: DetachedChildRequest): Promise<string>;
  /**
   * Waits for an outside answer or a time. Any number may wait at once, beside children. A run that
   * does nothing else is parked and later replayed, so all else that a step awaits meanwhile must
   * be a checkpoint.
   */
  waitFor(request: WaitRequest): Promise<WaitOutcome>;
  /** Runs a node as a step under this one. Like checkpoints, await each before starting the next. */
  runNode(request: NodeRequest): Promise<NodeOutcome>;
}

export interface NodeResult {
  output: Json;
  /** For a node that has branches: the one that it took. */
  branch?: string;
  /** JSON for its executor's `followUp`. */
  followUp?: object;
}

export interface NodeExecutor<Config = unknown, Payload = object> {
  run(config: Config, context: NodeContext): NodeResult | Promise<NodeResult>;
  /** Durable work after the run is final, which delays no answer. It may add spans and warnings to its step. */
  followUp?(payload: Payload, runStatus: FinalStatus, context: EffectContext): Promise<void>;
}

export type NodeExecutors = Record<string, NodeExecutor>;
