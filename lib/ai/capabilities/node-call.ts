// Calls that a node makes of a workflow that it names, as pinned when the run started.
import { chainFault } from "@/lib/core/chain";
import { StepError, type Problem, type Warning } from "@/lib/core/errors";
import { isOpenToRun } from "@/lib/core/groups";
import { own, type Json } from "@/lib/core/json";
import { exceededLimit, pastLimit } from "@/lib/core/limits";
import type { ChildRequest, EffectContext, RunFacts } from "@/lib/core/node-context";
import type { Pin } from "@/lib/core/run";
import { acceptInput } from "@/lib/core/workflow/bindings";
import { fileFieldsOf, hasFileFields } from "@/lib/core/workflow/file-fields";
import type { Graph } from "@/lib/core/workflow/graph";
import { filesById, resolveInput } from "@/lib/files/stored/resolve-input";
import { reachedFiles } from "@/lib/files/stored/run-files";
import { throughOutage } from "@/lib/platform/db/outage";
import { settings } from "@/lib/platform/settings/settings";
import { groupsOf } from "@/lib/projects/open-to";
import { loadSnapshot } from "@/lib/projects/snapshots";

/** With a `key` and a `signal`, it is what `runChild` takes. */
export type AdmittedCall = Omit<ChildRequest, "key" | "signal">;

type Caller = Pick<EffectContext, "run" | "observe">;

const UNKNOWN_FILE =
  "is not a file of this run. Pass one that came as an input, an attachment or a result";
const MOST_FAULTS_NAMED = 5;

/**
 * Admits one call of the workflow that the node links to as `target`, or throws a `StepError`.
 * It takes a checkpoint if the input names files.
 */
export async function admitCall(
  context: Caller,
  target: string,
  input: Json,
): Promise<AdmittedCall> {
  const [call] = (await admitCalls(context, target, [input])) as [AdmittedCall | Warning];
  if ("code" in call) throw new StepError(call.code, call.message);
  return call;
}

/** Throws if the workflow cannot be called at all. An input that it refuses gives the reason. */
export async function admitCalls(
  context: Caller,
  target: string,
  inputs: Json[],
): Promise<(AdmittedCall | Warning)[]> {
  const { run } = context;
  const { pin, graph } = await findCallee(run, target);
  const { limits } = settings();
  const accepted = inputs.map((input) => {
    const exceeded = exceededLimit(input, limits);
    if (exceeded)
      throw new StepError(
        "limit_exceeded",
        `The input of "${pin.workflow_name}" ${pastLimit(limits, exceeded)}`,
      );
    return acceptInput(graph, input, run.user);
  });
  const fields = hasFileFields(graph.inputSchema)
    ? accepted.flatMap((it) => (it.ok ? fileFieldsOf(graph.inputSchema, it.value) : []))
    : [];
  const ids = fields.map(({ id }) => id);
  const files = ids.length > 0 ? await context.observe("files", () => reachedFiles(run, ids)) : [];
  const byId = filesById(files);
  return accepted.map((it) => {
    const input = it.ok ? resolveInput(graph.inputSchema, it.value, byId, UNKNOWN_FILE) : it;
    if (!input.ok) return invalidInput(pin, input.problems);
    return { pin, links: run.links, ...input.value, trigger: "workflow", timeoutMs: null };
  });
}

async function findCallee(run: RunFacts, target: string): Promise<{ pin: Pin; graph: Graph }> {
  const link = own(run.links, target);
  if (!link) throw new StepError("unknown_workflow", `This project has no workflow "${target}".`);
  const refusal = (code: string, reason: string): StepError =>
    new StepError(code, `"${link.workflow_name}" was not run: ${reason}`);
  const pin = link.published;
  const called = { id: link.workflow_id, snapshotId: pin?.snapshot_id ?? null };
  // First, as the others name the workflow, and an error reaches the user and any model above.
  if (!isOpenToRun(await throughOutage(() => groupsOf(called)), run))
    throw new StepError("access_denied", "This step is not open to this user's groups.");
  if (!pin) throw refusal("not_published", "it was not published when this run started.");
  const { graph, waysIn } = await throughOutage(() => loadSnapshot(pin.snapshot_id));
  if (!waysIn.includes("workflow"))
    throw refusal("access_denied", "its access.via leaves out workflow.");
  const fault = chainFault(pin, run);
  if (fault) throw refusal(fault.code, fault.message);
  if (!graph) throw refusal("configuration_error", "its pinned version no longer validates.");
  return { pin, graph };
}

function invalidInput(pin: Pin, problems: Problem[]): Warning {
  const faults = problems.slice(0, MOST_FAULTS_NAMED).map(({ message }) => message);
  const message = `"${pin.workflow_name}" refused its input: ${faults.join(" ")}`;
  return { code: "invalid_input", message };
}
