// What an evaluation runs. It is fixed at the start, so an edit meanwhile or a restart changes nothing.
import { loadOfferWith, storeStandIns } from "@/lib/ai/capabilities/stand-in";
import { chooseModel } from "@/lib/ai/models/open-model";
import { invalid, RequestError, StepError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import type { ModelChoice } from "@/lib/core/model";
import type { Pin, PinnedLinks } from "@/lib/core/run";
import { messageFormOf } from "@/lib/core/workflow/message";
import { wantedSlug } from "@/lib/core/workflow/slug";
import { isTestProblem } from "@/lib/core/workflow/tests";
import { prisma } from "@/lib/platform/db/client";
import type { EvaluationSet } from "@/lib/platform/db/generated/client";
import { loadCatalog, type Catalog } from "@/lib/projects/catalog";
import { toProposed, withPublished, type Proposed } from "@/lib/projects/changed-catalog";
import { draftProblems } from "@/lib/projects/drafts";
import { loadSnapshot, storeSnapshot } from "@/lib/projects/snapshots";
import { analyzeDraft, loadWorkflow } from "@/lib/projects/workflows";
import { workflowsOf } from "./case-content";
import type { StartRequest } from "./views";

const CASES_AT_ONCE = 4;

export interface Plan {
  name: string;
  pin: Pin;
  links: PinnedLinks;
  /** The field of the input that takes the question. */
  field: string;
  standIns?: string;
  /** Their slugs. */
  drafts: string[];
  connection: ModelChoice | null;
  judge: ModelChoice | null;
  /** The key that started it, against whose cap it counts. */
  keyId?: string;
  concurrency: number;
  notes: string[];
}

export function planOf(evaluation: { plan: unknown }): Plan {
  return evaluation.plan as Plan;
}

export async function makePlan(
  set: EvaluationSet,
  request: StartRequest,
  { hasRubrics }: { hasRubrics: boolean },
): Promise<Plan> {
  const { projectId, workflowId } = set;
  const catalog = await loadCatalog(projectId);
  const asked = catalog.workflowsByKey.get(workflowId);
  if (!asked)
    throw refusal("workflow_deleted", "This set's workflow was deleted. Give it another.");
  const { drafts, notes } = await soundDrafts(set, catalog, request.drafts ?? []);
  const own = drafts.find(({ id }) => id === workflowId);
  const snapshotId = own?.snapshotId ?? asked.snapshotId;
  if (!snapshotId)
    throw refusal("not_published", `"${asked.name}" is not published. Evaluate its draft.`);
  const { name, graph, problems, links } = await loadSnapshot(snapshotId);
  if (!graph) throw invalid("invalid_workflow", `"${name}" no longer validates`, problems);
  const form = messageFormOf(graph.inputSchema);
  if (!form || form.fileFields.length > 0)
    throw refusal(
      "not_a_question",
      `"${name}" needs more than a message, which is all that a case has.`,
    );

  const standIns = drafts.length > 0 ? await storeStandIns(projectId, drafts) : undefined;
  const version = own ? null : asked.version;
  return {
    name: set.name,
    pin: { workflow_id: workflowId, workflow_name: name, version, snapshot_id: snapshotId },
    links: (await loadOfferWith(projectId, standIns)).pinLinks(links),
    field: form.field,
    standIns,
    drafts: drafts.map(({ slug }) => slug),
    connection: request.connection ? await choose(projectId, request.connection) : null,
    judge: hasRubrics ? await chooseJudge(projectId, request.judge ?? null) : null,
    concurrency: request.concurrency ?? CASES_AT_ONCE,
    notes,
  };
}

/** A draft that was asked for must be able to run. Of "all", the others that cannot are left out. */
async function soundDrafts(
  { projectId, workflowId }: EvaluationSet,
  catalog: Catalog,
  wanted: "all" | string[],
): Promise<{ drafts: Proposed[]; notes: string[] }> {
  const { idOf } = await workflowsOf(projectId);
  const ids =
    wanted === "all" ? await changedDrafts(projectId, catalog) : wanted.map((it) => idOf(it));
  const candidates = [];
  for (const id of new Set(ids)) {
    const row = await loadWorkflow(id);
    const document = row.draft as JsonObject;
    const analysis = await analyzeDraft(document);
    const snapshot = await loadSnapshot(await storeSnapshot(projectId, document));
    const proposed = toProposed({ id, slug: wantedSlug(document) ?? row.slug, snapshot });
    candidates.push({ row, document, analysis, proposed });
  }
  // Each is checked as if all were published, since one may call another.
  const planned = withPublished(
    catalog,
    candidates.map(({ proposed }) => proposed),
  );
  const drafts: Proposed[] = [];
  const notes: string[] = [];
  for (const { row, document, analysis, proposed } of candidates) {
    const found = await draftProblems(row, document, analysis, planned);
    const problems = found.filter((problem) => !isTestProblem(problem));
    const summary = `The draft of "${row.name}" cannot run`;
    if (problems.length === 0) drafts.push(proposed);
    else if (wanted === "all" && row.id !== workflowId) notes.push(`${summary}, and was left out.`);
    else throw invalid("invalid_workflow", summary, problems);
  }
  return { drafts, notes };
}

async function changedDrafts(projectId: string, { workflowsByKey }: Catalog): Promise<string[]> {
  const rows = await prisma().workflow.findMany({
    where: { projectId },
    select: { id: true, draftHash: true },
    orderBy: { id: "asc" },
  });
  return rows
    .filter(({ id, draftHash }) => workflowsByKey.get(id)?.snapshotId !== draftHash)
    .map(({ id }) => id);
}

function choose(projectId: string, reference: string | null): Promise<ModelChoice> {
  return chooseModel(projectId, reference).catch((error: unknown) => {
    if (!(error instanceof StepError)) throw error;
    const named = `This project has no model connection "${reference}".`;
    throw refusal(error.code, reference === null ? error.message : named);
  });
}

async function chooseJudge(projectId: string, reference: string | null): Promise<ModelChoice> {
  const judge = await choose(projectId, reference);
  if (!judge.offline) return judge;
  const message =
    "This set has rubrics, which the offline planner cannot judge. Choose a language model as the judge.";
  throw refusal("no_model", message);
}

function refusal(code: string, message: string): RequestError {
  return new RequestError(422, code, message);
}
