import { notFound, RequestError } from "@/lib/core/errors";
import { objectOf, storableText } from "@/lib/core/json";
import { check, parseRequest } from "@/lib/core/parse";
import { isFinal } from "@/lib/core/run";
import { messageFormOf, messageIn } from "@/lib/core/workflow/message";
import type { RunContext } from "@/lib/engine/records/run";
import { authorizeDebugging } from "@/lib/features/executions/read";
import { getGap } from "@/lib/features/gaps/gaps";
import type { Actor } from "@/lib/platform/access/actor";
import { prisma } from "@/lib/platform/db/client";
import { loadSnapshot } from "@/lib/projects/snapshots";
import { openSet } from "./access";
import { capabilityIds, workflowsOf, type CaseContent } from "./case-content";
import { observe } from "./observe";
import { storeCases, type NewCase } from "./store-cases";
import { addRunsSchema, caseInputSchema, type Added } from "./views";

/** Each run's question becomes a case, which stays that run's user's. */
export async function addRuns(actor: Actor, setId: string, body: unknown): Promise<Added> {
  const { set } = await openSet(actor, setId);
  const { execution_ids, gap_id, capabilities } = parseRequest(addRunsSchema, body);
  const wanted = capabilities && capabilityIds(capabilities, await workflowsOf(set.projectId));
  const cases: NewCase[] = [];
  const notes = new Set<string>();
  const gap = gap_id ? await getGap(actor, set.projectId, gap_id) : null;
  for (const id of new Set(execution_ids ?? gap?.questions.map((it) => it.execution_id))) {
    await authorizeDebugging(actor, id);
    try {
      cases.push(await caseOf(id, set.projectId, wanted, notes));
    } catch (error) {
      // Nobody chose a gap's runs one by one, so one that is of no use must not hold up the others.
      if (!gap || !(error instanceof RequestError)) throw error;
    }
  }
  if (gap && gap.count > cases.length) {
    notes.add(
      `${gap.count - cases.length} of its ${gap.count} questions were left out. It takes the latest that you may read, that are plain messages and whose runs have ended.`,
    );
  }
  // Adding a run again must not undo what a builder has since made of its case.
  const stored = await storeCases(set, cases, { overwrite: Boolean(wanted) });
  return { ...stored, notes: [...notes] };
}

async function caseOf(
  id: string,
  projectId: string,
  wanted: string[] | null | undefined,
  notes: Set<string>,
): Promise<NewCase> {
  const row = await prisma().execution.findFirst({
    where: { id, projectId },
    omit: { output: true },
    include: { turn: { select: { position: true } } },
  });
  if (!row) throw notFound("execution");
  if (!isFinal(row.status))
    throw new RequestError(409, "not_finished", `The run ${id} has not finished.`);
  const { graph } = await loadSnapshot(row.snapshotId);
  const form = graph && messageFormOf(graph.inputSchema);
  if (!form) throw notUsable(id, "its workflow does not take a message.");
  const question = storableText(messageIn(form, objectOf(row.input)));
  const asked = check(caseInputSchema, { question });
  if (!asked.ok) throw notUsable(id, `its ${asked.problems[0]?.message}`);

  const { user, attachments } = row.context as unknown as RunContext;
  if (attachments.length > 0) notes.add("A run had attachments. A case has none.");
  if (row.turn && row.turn.position > 1)
    notes.add("A run was a later turn of a conversation. Check that its question stands alone.");
  const expected = wanted ? { capabilities: wanted, citations: [] } : await expectedOf(id);
  const content = { question: asked.value.question, ...expected, answer: null, rubric: null, user };
  const { userKind, userId, keyId, subject } = row;
  return { place: id, content, sourceId: id, userKind, userId, keyId, subject };
}

/** A run that failed or found a gap is no example to follow, so its case only has to be answered. */
async function expectedOf(id: string): Promise<Pick<CaseContent, "capabilities" | "citations">> {
  const { run, reportedGap, taken, cited } = await observe(id);
  if (run.status !== "succeeded" || reportedGap) return { capabilities: null, citations: [] };
  return { capabilities: taken, citations: cited };
}

function notUsable(id: string, reason: string): RequestError {
  return new RequestError(422, "not_a_question", `The run ${id} cannot be a case: ${reason}`);
}
