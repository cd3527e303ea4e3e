// What a run and all below it did, as far as tests care.
import { isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
import { prisma } from "@/lib/platform/db/client";
import type { Span, Step } from "@/lib/platform/db/generated/client";

export interface TreeStep extends Pick<Step, "id" | "nodeId" | "type" | "status" | "source"> {
  input: Json;
  error: Json;
  warnings: Json[];
}

/** A call of a workflow or of an MCP tool. */
export interface TreeSpan extends Pick<Span, Exclude<keyof typeof SPAN, "data">> {
  data: JsonObject;
}

export interface TreeRun {
  id: string;
  parentId: string | null;
  parentStepId: string | null;
  workflowId: string;
  workflowName: string;
  snapshotId: string;
  status: string;
  input: JsonObject;
  output: Json;
  error: Json;
  steps: TreeStep[];
  spans: TreeSpan[];
}

export interface MadeCall {
  workflowId: string;
  workflowName: string;
  /** The run and the step that made it. */
  callerId: string | null;
  stepId: string | null;
  /** Null if a stub answered it. */
  childId: string | null;
  arguments: JsonObject;
  succeeded: boolean;
  output: Json;
}

const STEP = {
  id: true,
  nodeId: true,
  type: true,
  status: true,
  input: true,
  error: true,
  warnings: true,
  source: true,
} as const;
const SPAN = {
  stepId: true,
  kind: true,
  name: true,
  status: true,
  source: true,
  childId: true,
  data: true,
} as const;

/** The run first, and each other one after its parent. `otherSpans` are further kinds to read. */
export async function readRunTree(
  id: string,
  rootId = id,
  otherSpans: string[] = [],
): Promise<[TreeRun, ...TreeRun[]]> {
  const rows = (await prisma().execution.findMany({
    where: { rootId },
    orderBy: [{ depth: "asc" }, { startedAt: "asc" }, { id: "asc" }],
    select: {
      ...{ id: true, parentId: true, parentStepId: true, status: true },
      ...{ workflowId: true, workflowName: true, snapshotId: true },
      ...{ input: true, output: true, error: true },
      steps: { select: STEP, orderBy: [{ position: "asc" }, { sequence: "asc" }] },
      spans: {
        where: { kind: { in: ["call", "mcp", ...otherSpans] } },
        orderBy: { position: "asc" },
        select: SPAN,
      },
    },
  })) as TreeRun[];
  const [run, ...below] = subtreeOf(id, rows);
  if (!run) throw new Error(`The execution ${id} was deleted while it was being read.`);
  return [run, ...below];
}

function subtreeOf(id: string, tree: TreeRun[]): TreeRun[] {
  const kept = new Set<string | null>();
  return tree.filter((run) => (run.id === id || kept.has(run.parentId)) && kept.add(run.id));
}

/** Every call of a workflow, by an agent or a node, at any depth. A refused one is not among them. */
export function callsIn(tree: TreeRun[]): MadeCall[] {
  const asked = new Map(
    tree.flatMap(({ spans }) =>
      spans.map(({ childId, data }) => [childId, data.arguments] as const),
    ),
  );
  const started = tree.slice(1).map((child): MadeCall => {
    const sent = asked.get(child.id);
    return {
      workflowId: child.workflowId,
      workflowName: child.workflowName,
      callerId: child.parentId,
      stepId: child.parentStepId,
      childId: child.id,
      // The input has the defaults too, and a file as a whole where the model sent its id.
      arguments: { ...child.input, ...(isJsonObject(sent) ? sent : {}) },
      succeeded: child.status === "succeeded",
      output: child.output,
    };
  });
  return [...started, ...tree.flatMap(stubbedCallsOf)];
}

function stubbedCallsOf({ id, spans }: TreeRun): MadeCall[] {
  return spans
    .filter(({ kind, source, childId }) => kind === "call" && source !== null && childId === null)
    .map(({ stepId, data }) => ({
      workflowId: String(data.workflow_id),
      workflowName: String(data.workflow_name),
      callerId: id,
      stepId,
      childId: null,
      arguments: isJsonObject(data.arguments) ? data.arguments : {},
      succeeded: true,
      output: data.output ?? null,
    }));
}

export function errorIn(value: Json | undefined): { code: string; message: string } | null {
  if (!isJsonObject(value)) return null;
  const { code, message } = value;
  return typeof code === "string" && typeof message === "string" ? { code, message } : null;
}
