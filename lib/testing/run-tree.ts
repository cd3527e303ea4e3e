// What a run and all below it did, as far as tests care.
import { isJsonObject, type Json, type JsonObject } from "@/lib/contract/json";
import { prisma } from "@/lib/db/client";

const STEP = {
  id: true,
  nodeId: true,
  type: true,
  status: true,
  error: true,
  stubbed: true,
} as const;

export interface TreeRun {
  id: string;
  parentId: string | null;
  parentStepId: string | null;
  workflowId: string;
  workflowName: string;
  snapshotId: string;
  status: string;
  detached: boolean;
  input: JsonObject;
  output: Json;
  error: Json;
  steps: {
    id: string;
    nodeId: string;
    type: string;
    status: string;
    error: Json;
    stubbed: boolean;
  }[];
  /** Its calls of capabilities and of MCP tools. */
  spans: {
    stepId: string;
    kind: string;
    status: string;
    childId: string | null;
    data: JsonObject;
  }[];
}

export interface MadeCall {
  workflowId: string;
  arguments: JsonObject;
}

/** The run first, and each other one after its parent. */
export async function readRunTree(id: string, rootId = id): Promise<[TreeRun, ...TreeRun[]]> {
  const rows = (await prisma().execution.findMany({
    where: { rootId },
    orderBy: [{ depth: "asc" }, { startedAt: "asc" }, { id: "asc" }],
    select: {
      ...{ id: true, parentId: true, parentStepId: true, status: true, detached: true },
      ...{ workflowId: true, workflowName: true, snapshotId: true },
      ...{ input: true, output: true, error: true },
      steps: { select: STEP, orderBy: [{ position: "asc" }, { sequence: "asc" }] },
      spans: {
        where: { kind: { in: ["call", "mcp"] } },
        orderBy: { position: "asc" },
        select: { stepId: true, kind: true, status: true, childId: true, data: true },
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
  return tree.slice(1).map(({ id, workflowId, input }) => {
    const sent = asked.get(id);
    // The input has the defaults too, and a file as a whole where the model sent its id.
    return { workflowId, arguments: { ...input, ...(isJsonObject(sent) ? sent : {}) } };
  });
}

export function errorIn(value: Json | undefined): { code: string; message: string } | null {
  if (!isJsonObject(value)) return null;
  const { code, message } = value;
  return typeof code === "string" && typeof message === "string" ? { code, message } : null;
}
