import type { Problem } from "@/lib/core/errors";
import { cutText, storableText, type JsonObject } from "@/lib/core/json";
import type { Analysis, Link } from "@/lib/core/workflow/analyze";
import { wantedSlug } from "@/lib/core/workflow/slug";
import type { Workflow } from "@/lib/platform/db/generated/client";
import { loadCatalog, projectProblems, type Catalog } from "./catalog";
import { costProblems, loadCallees } from "./cost-problems";
import { loadSnapshots, snapshotId } from "./snapshots";

type Listed = Pick<Workflow, "draftHash" | "name" | "description" | "tags" | "updatedAt">;
export type DraftColumns = Listed & { draft: JsonObject };

export function draftColumns(
  projectId: string,
  draft: JsonObject,
  analysis: Analysis,
): DraftColumns {
  return {
    draft,
    draftHash: snapshotId(projectId, draft),
    name: listName(analysis),
    description: listText(analysis.description, 1024),
    tags: analysis.tags,
    updatedAt: new Date(),
  };
}

export function listName({ name }: Analysis): string {
  return listText(name, 200);
}

function listText(text: string, length: number): string {
  return storableText(cutText(text, length));
}

export function slugTaken(slug: string): Problem {
  const message = `Another workflow of this project has the slug "${slug}".`;
  return { code: "slug_taken", message, node_id: null, path: "slug" };
}

/** Why the workflow cannot have the slug that its draft asks for, if it cannot. */
export async function slugProblem(
  { projectId, slug: current }: { projectId: string; slug: string | null },
  draft: JsonObject,
): Promise<Problem | null> {
  const slug = wantedSlug(draft);
  if (!slug || slug === current) return null;
  const { workflows, workflowsByKey } = await loadCatalog(projectId);
  if (workflowsByKey.has(slug)) return slugTaken(slug);
  // A caller would break, and a list of disabled capabilities would silently let it through.
  const others = workflows.filter((other) => other.slug !== current);
  const snapshots = await loadSnapshots(others.flatMap((other) => other.snapshotId ?? []));
  const user = [...snapshots.values()].find(({ links }) =>
    links.some(({ kind, target }) => kind === "workflow" && target === current),
  );
  if (!user) return null;
  const message = `The published "${user.name}" names this workflow as "${current}". Make it use the id before you change the slug.`;
  return { code: "slug_in_use", message, node_id: null, path: "slug" };
}

/** The document's own problems, and those that it has in this project or, given one, in `planned`. */
export async function draftProblems(
  workflow: { id?: string; projectId: string; slug: string | null },
  draft: JsonObject,
  analysis: Analysis,
  planned?: Catalog,
): Promise<Problem[]> {
  const problems = analysis.problems.concat((await slugProblem(workflow, draft)) ?? []);
  const limitsCost = Boolean(analysis.budget?.max_cost);
  if (analysis.links.length + analysis.structuredOutputs.length === 0 && !limitsCost)
    return problems;
  const catalog = planned ?? (await loadCatalog(workflow.projectId));
  const callees = limitsCost ? await loadCallees(analysis, catalog) : [];
  return problems.concat(linkProblems(analysis, workflow.id, catalog, callees));
}

export function linkProblems(
  analysis: Analysis,
  ownId: string | undefined,
  catalog: Catalog,
  callees: Analysis[] = [],
): Problem[] {
  const unrunnable = analysis.links.flatMap((link) => calleeProblem(link, ownId, catalog));
  return projectProblems(analysis, catalog).concat(
    unrunnable,
    costProblems(analysis, callees, catalog),
  );
}

function calleeProblem(link: Link, ownId: string | undefined, catalog: Catalog): Problem[] {
  const { runs, target, node_id, path } = link;
  const callee = runs && catalog.workflowsByKey.get(target);
  if (!callee) return [];
  if (callee.id === ownId) {
    const message = "A workflow cannot call itself. Pick another.";
    return [{ code: "cycle", message, node_id, path }];
  }
  const message = `"${callee.name}" is not published. Publish it first, or pick another.`;
  return callee.version === null ? [{ code: "not_published", message, node_id, path }] : [];
}
