// Whether a workflow for a gap exists, and why the agent did not use it. Nothing of this is stored,
// so a publish, a switch on the node or an unpublish shows at once.
import { loadOffer } from "@/lib/ai/capabilities/candidates";
import { discover, type SkipReason } from "@/lib/ai/capabilities/discovery";
import { discoveryOptionsOf } from "@/lib/ai/capabilities/map";
import { withSkippedListed } from "@/lib/ai/capabilities/roster";
import type { Candidate } from "@/lib/ai/capabilities/views";
import { listOf, objectOf, type Json } from "@/lib/core/json";
import type { RunContext } from "@/lib/engine/records/run";
import { database, prisma } from "@/lib/platform/db/client";
import { loadSnapshot } from "@/lib/projects/snapshots";
import { coverage, openFitting, type Fit } from "./fitting";
import type { Tally } from "./read-reports";
import type { GapWorkflow } from "./views";

/** The step that made a gap's last report. */
interface Asking {
  node_id: string;
  snapshot_id: string;
  context: RunContext;
  input: Json;
  started_at: Date;
}

/** Gives a search for a gap's workflow. One that serves it comes before a better fit that does not. */
export async function openStanding(
  projectId: string,
): Promise<(gap: Tally) => Promise<GapWorkflow | null>> {
  const [{ candidates }, fitting] = await Promise.all([
    loadOffer(projectId),
    openFitting(projectId),
  ]);
  return async (gap) => {
    const fits = fitting(gap.wordings).filter((it) => it.candidate.workflow_id !== gap.workflow_id);
    const asking = fits.length > 0 && (await readAsking(gap.last_report_id));
    if (!asking) return null;
    const door = candidates.find(({ workflow_id }) => workflow_id === gap.workflow_id);
    const judged = await Promise.all(fits.map((fit) => judge(fit, gap, asking, door)));
    return judged.find(({ serves }) => serves) ?? judged[0] ?? null;
  };
}

async function readAsking(reportId: string): Promise<Asking | undefined> {
  const { rows } = await database().pool.query<Asking>(
    `SELECT r.node_id, e.snapshot_id, e.context, s.input, s.started_at
     FROM gap_reports r JOIN executions e ON e.id = r.execution_id JOIN steps s ON s.id = r.step_id
     WHERE r.id = $1`,
    [reportId],
  );
  return rows[0] && { ...rows[0], input: await withSkippedListed("orchestrator", rows[0].input) };
}

async function judge(fit: Fit, gap: Tally, asking: Asking, door?: Candidate): Promise<GapWorkflow> {
  const { workflow_id: id, workflow_name: name } = fit.candidate;
  const reason = await reasonNow(fit.candidate, gap, asking, door);
  if (reason) return { id, name, reason, serves: false };
  const skipped = listOf(objectOf(asking.input).capabilities_skipped).map(objectOf);
  const then = skipped.find(({ workflow_id }) => workflow_id === id)?.reason;
  const wasOverCap = then === "over capability cap";
  const serves = (then !== undefined && !wasOverCap) || (await hasImproved(fit, gap, asking));
  return { id, name, reason: wasOverCap && !serves ? then : null, serves };
}

/** What discovery would say today, on the same node and for the same user. */
async function reasonNow(
  candidate: Candidate,
  gap: Tally,
  { node_id, snapshot_id, context }: Asking,
  door?: Candidate,
): Promise<SkipReason | null> {
  const nodeIn = async (id: string): Promise<unknown> =>
    (await loadSnapshot(id)).graph?.nodes.find((node) => node.id === node_id)?.config;
  const config =
    (await nodeIn(door?.published?.snapshot_id ?? snapshot_id)) ?? (await nodeIn(snapshot_id));
  const options = discoveryOptionsOf(gap.workflow_id, config);
  const [verdict] = discover([candidate], {
    ...options,
    ancestors: context.ancestors,
    run: context,
  });
  return verdict?.reason ?? null;
}

/** It is new, or speaks of more of the need than it did. Any other change leaves the gap open. */
async function hasImproved(fit: Fit, { wordings }: Tally, asking: Asking): Promise<boolean> {
  const before = await prisma().version.findFirst({
    where: { workflowId: fit.candidate.workflow_id, createdAt: { lte: asking.started_at } },
    select: { snapshotId: true },
    orderBy: { number: "desc" },
  });
  if (!before) return true;
  const earlier = await loadSnapshot(before.snapshotId);
  return coverage(fit.described, wordings) > coverage(earlier, wordings);
}
