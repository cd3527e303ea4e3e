// What a finished run did, as far as evaluations care.
import type { ExecutionView } from "@/lib/core/execution-views";
import { NOT_STUBBED } from "@/lib/core/rehearsal";
import { answerFrom } from "@/lib/core/workflow/message";
import { readExecution } from "@/lib/features/executions/read";
import { unstubbedIn } from "@/lib/features/testing/judge";
import { errorIn, readRunTree, type TreeRun, type TreeSpan } from "@/lib/features/testing/run-tree";

export interface Observed {
  run: ExecutionView;
  answer: string;
  /** Workflow ids, sorted. */
  taken: string[];
  /** Those of them whose every call failed, for a reason of its own. */
  broken: string[];
  /** Paths of documents. */
  cited: string[];
  reportedGap: boolean;
  /** It tried to write outside, or to ask a person. */
  wasStopped: boolean;
}

export async function observe(id: string): Promise<Observed> {
  const run = await readExecution(id);
  const tree = await readRunTree(id, run.root_id, ["gap"]);
  const calls = callsOf(outsideCapabilities(tree));
  const taken = [...new Set(calls.map(({ data }) => String(data.workflow_id)))].sort();
  const sound = new Set(
    calls.filter((call) => !hasFailed(call)).map(({ data }) => data.workflow_id),
  );
  return {
    run,
    answer: run.status === "succeeded" ? answerFrom(run.output) : "",
    taken,
    broken: taken.filter((id) => !sound.has(id)),
    cited: [...new Set(run.citations.map(({ path }) => path))].sort(),
    reportedGap: tree.some(({ spans }) =>
      spans.some(({ kind, status }) => kind === "gap" && status === "succeeded"),
    ),
    wasStopped: unstubbedIn(tree).length > 0,
  };
}

/** What a capability calls in its turn is not the choice that is being evaluated. */
function outsideCapabilities(tree: TreeRun[]): TreeRun[] {
  const inside = new Set(
    tree.flatMap(({ spans }) => spans.flatMap(({ childId }) => childId ?? [])),
  );
  for (const { id, parentId } of tree) if (parentId && inside.has(parentId)) inside.add(id);
  return tree.filter(({ id }) => !inside.has(id));
}

/** A call that was held back only because it needs a person's approval was still the agent's choice. */
function callsOf(runs: TreeRun[]): TreeSpan[] {
  return runs
    .flatMap(({ spans }) => spans)
    .filter(({ kind, data }) => kind === "call" && typeof data.workflow_id === "string")
    .filter(
      ({ status, data }) =>
        status !== "refused" || data.approval || errorIn(data.error)?.code === NOT_STUBBED,
    );
}

function hasFailed({ status, data }: TreeSpan): boolean {
  return status !== "succeeded" && !data.approval && errorIn(data.error)?.code !== NOT_STUBBED;
}
