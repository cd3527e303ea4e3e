import type { Problem } from "@/lib/contract/errors";
import { cutText, storableText, type JsonObject } from "@/lib/contract/json";
import { prisma } from "@/lib/db/client";
import type { Analysis } from "@/lib/workflow/analyze";
import { SLUG_PATTERN } from "@/lib/workflow/slug";
import { linkProblems, loadCatalog } from "./catalog";
import { snapshotId } from "./snapshots";

export interface DraftColumns {
  draft: JsonObject;
  draftHash: string;
  name: string;
  description: string;
  updatedAt: Date;
}

export function draftColumns(
  projectId: string,
  draft: JsonObject,
  analysis: Analysis,
): DraftColumns {
  return {
    draft,
    draftHash: snapshotId(projectId, draft),
    name: listText(analysis.name, 200),
    description: listText(analysis.description, 1024),
    updatedAt: new Date(),
  };
}

export function listText(text: string, length: number): string {
  return storableText(cutText(text, length));
}

/** The slug that the document asks for, if it asks for a legal one. */
export function wantedSlug(document: JsonObject): string | null {
  const { slug } = document;
  return typeof slug === "string" && SLUG_PATTERN.test(slug) ? slug : null;
}

export function slugTaken(slug: string): Problem {
  const message = `Another workflow of this project has the slug "${slug}".`;
  return { code: "slug_taken", message, node_id: null, path: "slug" };
}

/** The document's own problems, and those that it has in this project. */
export async function draftProblems(
  workflow: { projectId: string; slug: string | null },
  draft: JsonObject,
  analysis: Analysis,
): Promise<Problem[]> {
  const { projectId } = workflow;
  const problems = [...analysis.problems];
  const slug = wantedSlug(draft);
  if (
    slug &&
    slug !== workflow.slug &&
    (await prisma().workflow.count({ where: { projectId, slug } }))
  ) {
    problems.push(slugTaken(slug));
  }
  if (analysis.links.length === 0) return problems;
  return problems.concat(linkProblems(analysis.links, await loadCatalog(projectId)));
}
