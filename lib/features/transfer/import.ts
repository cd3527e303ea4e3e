import { RequestError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { overLimit } from "@/lib/core/limits";
import { parseRequest } from "@/lib/core/parse";
import { impactOfAll } from "@/lib/features/impact/impact";
import { freezeDraft } from "@/lib/features/publishing/publishing";
import { passGate } from "@/lib/features/testing/gate";
import { switchOffNewTriggers } from "@/lib/features/triggers/switch-off";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { prisma, type Transaction } from "@/lib/platform/db/client";
import type { Workflow } from "@/lib/platform/db/generated/client";
import { givingWay } from "@/lib/platform/give-way";
import { settings } from "@/lib/platform/settings/settings";
import { draftColumns } from "@/lib/projects/drafts";
import { changeProject } from "@/lib/projects/revision";
import { difference } from "./difference";
import { problemLine } from "./file-problem";
import {
  catalogAfter,
  isMissing,
  missingFrom,
  planStep,
  problemsOf,
  proposalOf,
  slugProblems,
  type Step,
} from "./plan";
import { loadContents, type ProjectContents } from "./project-contents";
import { WorkflowReader, located, type ReadFile } from "./read-files";
import {
  importRequestSchema,
  type FileProblem,
  type Imported,
  type ImportReport,
  type ImportRequest,
  type WorkflowFile,
} from "./shapes";
import { documentText } from "./write-file";

/** A large import on a busy machine must not run into the time limit of an ordinary change. */
const PATIENCE_PER_FILE_MS = 250;

/** Creates or updates workflows by slug: all of them, or none. */
export async function importWorkflows(
  actor: Actor,
  projectId: string,
  body: unknown,
): Promise<ImportReport> {
  await authorizeProject(actor, projectId, "builder");
  const request = parseRequest(importRequestSchema, body);
  const files = await readAll(request.files);
  const contents = await loadContents(
    projectId,
    files.map(({ slug }) => slug),
  );
  return importFiles(actor, projectId, files, contents, request);
}

/** `contents` has the stored workflows of the files' slugs. If one changes meanwhile, nothing is imported. */
export async function importFiles(
  actor: Actor,
  projectId: string,
  files: ReadFile[],
  contents: ProjectContents,
  request: Required<Omit<ImportRequest, "files">>,
): Promise<ImportReport> {
  const { dry_run, publish, force, note } = request;
  refuse(files.flatMap((file) => located(file, slugProblems(file, contents.catalog))));

  const after = catalogAfter(contents.catalog, files);
  const problems = files.flatMap((file) => located(file, problemsOf(file, after)));
  if (publish) refuse(problems);
  else if (!request.allow_problems) {
    refuse(files.flatMap((file) => located(file, file.analysis.problems)));
  }

  const steps = files.map((file) => planStep(file, contents, publish));
  const work = steps.filter(({ change, publishes }) => change !== "unchanged" || publishes);
  const proposals = steps
    .filter(({ isUnpublished }) => isUnpublished && (publish || dry_run))
    .map((step) => proposalOf(projectId, step));
  const hasImpact = (publish || dry_run) && problems.length === 0;
  const impact = hasImpact ? await impactOfAll(projectId, proposals) : null;
  const drafts = proposals.map(({ id, slug, snapshot }) => ({
    id,
    slug,
    document: snapshot.document,
  }));
  const { failedTests, warnings } =
    dry_run || drafts.length === 0
      ? { failedTests: [], warnings: [] }
      : await passGate(actor, projectId, drafts, { force, details: { impact } });
  const options = { actor, projectId, note, failedTests, plannedAt: contents.catalog.revision };
  if (!dry_run && work.length > 0) await apply(work, options);
  const variables = await prisma().variable.findMany({
    where: { projectId },
    select: { name: true },
  });
  return {
    dry_run,
    workflows: steps.map((step) => toImported(step, dry_run)),
    missing: missingFrom(after, new Set(variables.map(({ name }) => name)), files),
    problems: problems.filter((problem) => !isMissing(problem)),
    impact,
    warnings,
  };
}

async function readAll(given: WorkflowFile[]): Promise<ReadFile[]> {
  const { limits } = settings();
  if (given.reduce((sum, { text }) => sum + text.length, 0) > limits.payloadBytes) {
    throw overLimit("The import", limits, "payloadBytes");
  }
  const reader = new WorkflowReader(limits);
  for await (const file of givingWay(given)) reader.read(file);
  refuse(reader.faults);
  return reader.files;
}

function refuse(problems: FileProblem[]): void {
  const [first] = problems;
  if (!first) return;
  const more = problems.length > 1 ? ` (and ${problems.length - 1} more)` : "";
  const message = `Nothing was imported: ${problemLine(first)}${more}`;
  throw new RequestError(422, "invalid_import", message, problems);
}

interface ApplyOptions {
  actor: Actor;
  projectId: string;
  note: string;
  failedTests: string[];
  /** The revision of the project that the steps were checked against. */
  plannedAt: number;
}

function apply(steps: Step[], options: ApplyOptions): Promise<void> {
  const { actor, projectId, note, failedTests, plannedAt } = options;
  const change = async (transaction: Transaction, revision: number): Promise<void> => {
    if (revision !== plannedAt + 1) throw overtaken("The project");
    for (const [index, step] of steps.entries()) {
      const row = await storeDraft(transaction, projectId, step);
      await switchOffNewTriggers(transaction, row.id, step.after);
      const projectRevision = revision + index;
      if (step.publishes)
        await freezeDraft(transaction, row, { actor, note, projectRevision, failedTests });
    }
    // Each took a revision of its own, which is its place in the order of publication.
    const data = { revision: revision + steps.length - 1 };
    await transaction.project.update({ where: { id: projectId }, data });
  };
  return changeProject(projectId, change, steps.length * PATIENCE_PER_FILE_MS);
}

async function storeDraft(
  transaction: Transaction,
  projectId: string,
  { id, file, stored, after, change }: Step,
): Promise<Workflow> {
  if (stored && change === "unchanged") return stored.row;
  const columns = draftColumns(projectId, after, file.analysis);
  if (!stored) {
    return transaction.workflow.create({ data: { ...columns, id, projectId, slug: file.slug } });
  }
  const [row] = await transaction.workflow.updateManyAndReturn({
    where: { id: stored.row.id, revision: stored.row.revision },
    data: { ...columns, revision: { increment: 1 } },
  });
  if (!row) throw overtaken(`"${file.slug}"`);
  return row;
}

function overtaken(thing: string): RequestError {
  const message = `${thing} was changed during the import. Nothing was imported: try again.`;
  return new RequestError(409, "stale_revision", message);
}

/** The digests that an import from a service keeps would only crowd a diff. */
function shownText({ imported: _imported, ...document }: JsonObject): string {
  return documentText(document, "yaml");
}

function toImported(step: Step, isDryRun: boolean): Imported {
  const { file, stored, before, after, change } = step;
  const isEdit = before && change === "updated";
  return {
    file: file.name,
    id: isDryRun && !stored ? null : step.id,
    slug: file.slug,
    name: file.analysis.name,
    change,
    published: step.publishes,
    diff: isEdit ? difference(shownText(before), shownText(after)) : null,
  };
}
