import { notFound, RequestError } from "@/lib/core/errors";
import { engine } from "@/lib/engine/handle";
import { query } from "@/lib/engine/records/store";
import { authorizeShape } from "@/lib/features/executions/read";
import { titleFrom } from "@/lib/features/executions/turn";
import type { Actor } from "@/lib/platform/access/actor";
import { recordChange } from "@/lib/platform/access/audit";
import { authorize } from "@/lib/platform/access/authorize";
import { prisma } from "@/lib/platform/db/client";
import { withCopies } from "./find-runs";

/** With the runs below it, its replays, the reports of its failure and what was remembered from it. */
export async function deleteRun(actor: Actor, id: string): Promise<void> {
  await authorizeShape(actor, id);
  const select = { projectId: true, rootId: true, workflowName: true };
  const run = await prisma().execution.findUnique({ where: { id }, select });
  if (!run) throw notFound("execution");
  const { projectId, rootId, workflowName: name } = run;
  await authorize(actor, projectId, "admin");
  if (rootId !== id) {
    const message = `This is a child run, and its parent holds its input and output too. Delete the run at the top, ${rootId}.`;
    throw new RequestError(422, "child_run", message);
  }
  const roots = await withCopies([id]);
  const runs = await query<{ id: string }>("SELECT id FROM executions WHERE root_id = $1", [id]);
  await retitle(id);
  await engine().eraseRuns(roots);
  const forget = "DELETE FROM memories WHERE project_id = $1 AND execution_id = ANY($2)";
  await query(forget, [projectId, runs.map((it) => it.id)]);
  await recordChange(actor, { projectId, action: "run.deleted", subject: { id, name } });
}

/** A conversation that was named after the run's message takes its name from another. */
async function retitle(executionId: string): Promise<void> {
  const turn = await prisma().turn.findUnique({ where: { executionId } });
  if (!turn) return;
  const next = await prisma().turn.findFirst({
    where: { conversationId: turn.conversationId, executionId: { not: executionId } },
    orderBy: { position: "asc" },
  });
  await prisma().conversation.updateMany({
    where: { id: turn.conversationId, title: titleFrom(turn.message.trim()) },
    data: { title: titleFrom(next?.message.trim() ?? "") },
  });
}
