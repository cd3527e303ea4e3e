// The one model of a run. The tree, the waterfall and the detail pane are all derived from it.
import { kindOf } from "@/components/node-kinds";
import { groupBy } from "@/lib/core/group-by";
import { own } from "@/lib/core/json";
import type { ChildRecord, SpanRecord, Values } from "@/lib/features/executions/trace-views";
import { itemName } from "@/lib/nodes/for-each/item-name";
import type { LoadedRun, TracedRun, TracedStep } from "../loaded-run";
import type { DeclaredFields, RunOutline } from "../run-outline";
import { grouped } from "./grouping";
import { interleave } from "./interleave";
import { isAfterRun, readSpans, type SpanRole } from "./span-roles";
import { type Tick, ticksOf } from "./time-axis";

interface NodeBasics {
  /** The ids of the child runs that lead to it, then its own, joined by dots. */
  key: string;
  label: string;
  status: string;
  startedAt: string;
  finishedAt: string | null;
  /** The run whose record it comes from. For a child run, that is the parent. */
  run: TracedRun;
  children: TraceNode[];
}

export interface RunNode extends NodeBasics {
  kind: "run";
  outline: RunOutline;
}

export interface StepNode extends NodeBasics {
  kind: "step";
  step: TracedStep;
  declared: DeclaredFields | undefined;
  code: string | undefined;
}

export type ValuedStep = Omit<TracedStep, "status"> & Values;

/** A step whose input and output have been read. */
export interface OpenStep extends StepNode {
  step: ValuedStep;
}

/** A request to a model, whatever its purpose. */
export interface TurnNode extends Omit<SpanNode, "kind"> {
  kind: "turn";
}

/** Whatever else a step records beside requests and calls: memory, recall, compression. */
export interface SpanNode extends NodeBasics {
  kind: "span";
  step: TracedStep;
  span: SpanRecord;
  role: SpanRole;
  /** For a decision: the step that it led to. */
  worker?: StepNode;
}

/** A call and the run that it started are one node, whose children are that run's steps. */
export interface CallNode extends NodeBasics {
  kind: "call";
  step: TracedStep;
  span: SpanRecord;
  child: ChildRecord | null;
}

/** A run that a step started without a model's call. */
export interface ChildNode extends NodeBasics {
  kind: "child";
  child: ChildRecord;
}

/** Stands for child runs that are too many to list. */
export interface GroupNode extends NodeBasics {
  kind: "group";
  runs: ChildNode[];
  failed: ChildNode[];
}

export type TraceNode = RunNode | StepNode | TurnNode | SpanNode | CallNode | ChildNode | GroupNode;

export interface Trace {
  root: RunNode;
  /** A call is found by its span's id as well as by its child's. */
  byKey: Map<string, TraceNode>;
  /** The ends of the waterfall, in milliseconds. */
  start: number;
  end: number;
  ticks: Tick[];
}

/** One run's place in the trace. */
interface Scope {
  run: TracedRun;
  prefix: string;
  loaded: ReadonlyMap<string, LoadedRun>;
  byKey: Map<string, TraceNode>;
}

/** The steps of a child run are part of the trace if that run is among the `loaded` ones. */
export function buildTrace(top: LoadedRun, loaded: ReadonlyMap<string, LoadedRun>): Trace {
  const { run } = top;
  const scope: Scope = { run, prefix: "", loaded, byKey: new Map() };
  const root = add<RunNode>(scope, {
    ...basics(scope, run),
    kind: "run",
    outline: top.outline,
    label: run.workflow_name,
    children: stepNodes(scope, top),
  });
  const start = Date.parse(run.started_at);
  let end = Math.max(start + 1, run.finished_at ? 0 : top.readAt);
  for (const node of scope.byKey.values()) {
    if (!followsRun(node)) end = Math.max(end, Date.parse(node.finishedAt ?? node.startedAt));
  }
  return { root, byKey: scope.byKey, start, end, ticks: ticksOf(end - start) };
}

export function childOf(node: TraceNode): ChildRecord | null {
  return "child" in node ? node.child : null;
}

/** It has no place in the waterfall, which ends with the run. */
export function followsRun(node: TraceNode): boolean {
  return "role" in node && isAfterRun(node.role);
}

function stepNodes(scope: Scope, { run, outline }: LoadedRun): StepNode[] {
  const started = groupBy(run.children, (child) => child.step_id);
  const below = groupBy(run.steps, (step) => step.parent_step_id ?? null);
  const nodesBelow = (id: string | null): StepNode[] => (below.get(id) ?? []).map(stepNode);
  const stepNode = (step: TracedStep): StepNode =>
    add<StepNode>(scope, {
      ...basics(scope, step),
      kind: "step",
      step,
      declared: own(outline.declared, step.node_id),
      code: own(outline.code, step.node_id),
      label: stepName(outline, step),
      children: interleave(
        nodesWithin(scope, step, new Map(started.get(step.id)?.map((it) => [it.id, it]))),
        nodesBelow(step.id),
      ),
    });
  return nodesBelow(null);
}

export function stepName({ names }: RunOutline, { node_id, type }: TracedStep): string {
  return own(names, node_id) ?? (node_id === type ? kindOf(type).label : node_id);
}

/** Pages and console output are shown in a tab of their step. */
function hasRow({ kind }: SpanRecord): boolean {
  return kind !== "page" && kind !== "console";
}

function nodesWithin(
  scope: Scope,
  step: TracedStep,
  started: Map<string, ChildRecord>,
): TraceNode[] {
  const spans = readSpans(step.spans.filter(hasRow)).map((reading): TraceNode => {
    const { span } = reading;
    if (span.kind === "call") {
      return callNode(scope, step, span, started.get(span.child_id ?? "") ?? null);
    }
    const kind = span.kind === "model" ? "turn" : "span";
    return add<TurnNode | SpanNode>(scope, { ...basics(scope, span), ...reading, kind, step });
  });
  const called = new Set(step.spans.map((span) => span.child_id));
  const others = [...started.values()]
    .filter((child) => !called.has(child.id))
    .map((child, index, all) =>
      add<ChildNode>(scope, {
        ...basics(scope, child),
        ...asChild(scope, child),
        label: childLabel(child, all.length > 1 ? index + 1 : null),
        kind: "child",
        child,
      }),
    );
  return [...spans, ...addGroups(scope, grouped(scope.prefix + step.id, others))];
}

function childLabel({ workflow_name, item }: ChildRecord, ordinal: number | null): string {
  const mark = typeof item === "number" ? itemName(item) : ordinal;
  return mark === null ? workflow_name : `${workflow_name} · ${mark}`;
}

function addGroups(scope: Scope, nodes: TraceNode[]): TraceNode[] {
  for (const node of nodes) if (node.kind === "group") addGroups(scope, add(scope, node).children);
  return nodes;
}

function callNode(
  scope: Scope,
  step: TracedStep,
  span: SpanRecord,
  child: ChildRecord | null,
): CallNode {
  const call = { ...basics(scope, span), kind: "call", step, span, child } as const;
  const node = add<CallNode>(scope, {
    ...call,
    ...(child ? asChild(scope, child) : { label: span.name }),
  });
  scope.byKey.set(call.key, node);
  return node;
}

function asChild(scope: Scope, child: ChildRecord): Pick<NodeBasics, "key" | "label" | "children"> {
  const key = scope.prefix + child.id;
  const found = scope.loaded.get(child.id);
  const children = found ? stepNodes({ ...scope, run: found.run, prefix: `${key}.` }, found) : [];
  return { key, label: child.workflow_name, children };
}

function basics(
  { run, prefix }: Scope,
  record: TracedRun | TracedStep | SpanRecord | ChildRecord,
): Omit<NodeBasics, "label"> {
  const { id, status, started_at: startedAt, finished_at: finishedAt } = record;
  return { key: prefix + id, status, startedAt, finishedAt, run, children: [] };
}

function add<Node extends TraceNode>(scope: Scope, node: Node): Node {
  scope.byKey.set(node.key, node);
  return node;
}
