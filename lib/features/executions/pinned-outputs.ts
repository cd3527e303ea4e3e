import { z } from "zod";
import { invalid, RequestError, type Problem } from "@/lib/core/errors";
import { isJsonObject, objectOf, type Json } from "@/lib/core/json";
import { exceededLimit, overLimit } from "@/lib/core/limits";
import { ERROR_BRANCH } from "@/lib/core/node-definition";
import { closedObject, jsonValue } from "@/lib/core/parse";
import type { Stub, Stubs } from "@/lib/core/run";
import { withoutBound } from "@/lib/core/workflow/bindings";
import type { Graph, GraphNode } from "@/lib/core/workflow/graph";
import type { NewExecution } from "@/lib/engine/handle";
import { possibleIds } from "@/lib/files/stored/child-results";
import { givableFiles } from "@/lib/files/stored/given-files";
import type { Actor } from "@/lib/platform/access/actor";
import { settings } from "@/lib/platform/settings/settings";

export const pinnedOutputsSchema = z.record(
  z.string(),
  closedObject({ output: jsonValue, branch: z.string().max(200).nullish() }),
);

/** Checks a request's `pinned_outputs` against the draft that it runs. Undefined if it has none. */
export function stubsOf(
  pinned: z.infer<typeof pinnedOutputsSchema> | null | undefined,
  graph: Graph | null,
  version: number | null,
): Stubs | undefined {
  const entries = Object.entries(pinned ?? {});
  if (entries.length === 0) return undefined;
  if (version !== null || !graph) {
    const message = "pinned_outputs is for runs of a draft. Add draft: true, or leave it out.";
    throw new RequestError(422, "invalid_request", message);
  }
  const stubs = entries.map(([id, { output, branch }]): [string, Stub] => [
    id,
    { output, branch: branch ?? graph.byId.get(id)?.definition.defaultBranch ?? null },
  ]);
  const { limits } = settings();
  const outputs = stubs.map(([, { output }]) => output);
  const exceeded = exceededLimit(outputs, { ...limits, jsonDepth: limits.jsonDepth + 1 });
  if (exceeded) throw overLimit("What is pinned", limits, exceeded);
  const problems = stubs.flatMap(([id, stub]): Problem[] => {
    const message = faultOf(id, graph.byId.get(id), stub);
    return message ? [{ code: "invalid_pin", message, node_id: id, path: "pinned_outputs" }] : [];
  });
  if (problems.length > 0) throw invalid("invalid_request", "An output cannot be pinned", problems);
  return Object.fromEntries(stubs);
}

function faultOf(id: string, node: GraphNode | undefined, { branch }: Stub): string | null {
  if (!node) return `The draft has no node "${id}".`;
  const branches: (string | null)[] = node.definition.branches?.(objectOf(node.config)) ?? [null];
  const isErrorEdge = branch === ERROR_BRANCH && node.outgoing.some((it) => it.branch === branch);
  if (isErrorEdge || branches.includes(branch)) return null;
  return branches.includes(null)
    ? `"${id}" has no branch "${branch}". Pin it again without one.`
    : `The pin of "${id}" needs one of its branches: ${branches.join(", ")}.`;
}

/** Start's output is the run's input, so its pin is taken as that. Bound fields are filled anew. */
export function pinnedInput(stubs: Stubs | undefined, graph: Graph | null): Json | undefined {
  if (!stubs || !graph || !Object.hasOwn(stubs, graph.start.id)) return undefined;
  const output = stubs[graph.start.id]?.output;
  return isJsonObject(output) ? withoutBound(output, graph) : output;
}

/** The files that the stubs name reach the run, and Start's stub becomes the input as it was accepted. */
export async function withStubs<
  Execution extends Pick<NewExecution, "projectId" | "user" | "input" | "fileIds">,
>(
  actor: Actor,
  execution: Execution,
  given: Stubs,
  startId: string | undefined,
): Promise<Execution> {
  const { projectId, user, input, fileIds } = execution;
  const stubs = Object.entries(given).map(([id, stub]): [string, Stub] => [
    id,
    id === startId ? { ...stub, output: input } : stub,
  ]);
  const named = possibleIds(stubs.map(([, { output }]) => output));
  const files = await givableFiles(actor, projectId, user, [...new Set(named)]);
  return {
    ...execution,
    stubs: Object.fromEntries(stubs),
    fileIds: [...fileIds, ...files.map(({ id }) => id)],
  };
}
