import { randomUUID } from "node:crypto";
import type { Problem } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { wantedSlug } from "@/lib/core/workflow/slug";
import type { Catalog } from "@/lib/projects/catalog";
import type { Proposal } from "@/lib/projects/changed-catalog";
import { linkProblems, slugTaken } from "@/lib/projects/drafts";
import { snapshotId } from "@/lib/projects/snapshots";
import { portable } from "./portable";
import type { ProjectContents, StoredWorkflow } from "./project-contents";
import type { ReadFile } from "./read-files";
import type { Imported, Missing } from "./shapes";

/** What an import does with one file. */
export interface Step {
  file: ReadFile;
  /** The workflow's, chosen ahead for a new one so that tests can name it. */
  id: string;
  stored: StoredWorkflow | undefined;
  /** The stored draft and the file, both in their portable form. */
  before: JsonObject | undefined;
  after: JsonObject;
  change: Imported["change"];
  isUnpublished: boolean;
  publishes: boolean;
}

export function planStep(file: ReadFile, contents: ProjectContents, publish: boolean): Step {
  const { slug } = file;
  const stored = contents.workflows.get(slug);
  const form = (document: JsonObject): JsonObject => portable(document, slug, contents.names);
  const after = form(file.document);
  const isSame = (other: JsonObject): boolean => JSON.stringify(other) === JSON.stringify(after);
  const before = stored && form(stored.draft);
  const isUnpublished = !(stored?.published && isSame(form(stored.published)));
  const publishes = publish && isUnpublished;
  // Publishing a draft that asks for another slug would rename the workflow away from its file.
  const renames = publishes && stored && (wantedSlug(stored.draft) ?? slug) !== slug;
  const change = !before ? "created" : isSame(before) && !renames ? "unchanged" : "updated";
  const id = stored?.row.id ?? randomUUID();
  return { file, id, stored, before, after, change, isUnpublished, publishes };
}

export function proposalOf(projectId: string, { id, file, stored, after, change }: Step): Proposal {
  const document = stored && change === "unchanged" ? stored.draft : after;
  const snapshot = { ...file.analysis, id: snapshotId(projectId, document), document };
  return { id, slug: file.slug, snapshot };
}

/**
 * The catalog once all the files are in and published. They are published in one transaction, so
 * a file may call any other, whatever their order.
 */
export function catalogAfter(catalog: Catalog, files: ReadFile[]): Catalog {
  const workflowsByKey = new Map(catalog.workflowsByKey);
  for (const { slug, analysis } of files) {
    const id = catalog.workflowsByKey.get(slug)?.id ?? slug;
    const { name } = analysis;
    const workflow = { id, slug, name, everPublished: true, version: 1, snapshotId: null };
    workflowsByKey.set(id, workflow).set(slug, workflow);
  }
  return { ...catalog, workflowsByKey };
}

/** A slug cannot be another workflow's id, since a link may be either. */
export function slugProblems({ slug }: ReadFile, catalog: Catalog): Problem[] {
  const holder = catalog.workflowsByKey.get(slug);
  return holder && holder.slug !== slug ? [slugTaken(slug)] : [];
}

export function problemsOf({ slug, analysis }: ReadFile, after: Catalog): Problem[] {
  return analysis.problems.concat(
    linkProblems(analysis, after.workflowsByKey.get(slug)?.id, after),
  );
}

/** Whether a problem is one that `missingFrom` lists. */
export function isMissing({ code }: Problem): boolean {
  return [
    "unknown_workflow",
    "unknown_connection",
    "unknown_credential",
    "unknown_collection",
  ].includes(code);
}

export function missingFrom(after: Catalog, variables: Set<string>, files: ReadFile[]): Missing[] {
  const known = {
    collection: after.collectionKeys,
    connection: after.connectionKeys,
    credential: after.credentialKeys,
    variable: variables,
    workflow: after.workflowsByKey,
  };
  const missing = new Map<string, Missing>();
  for (const { slug, analysis } of files) {
    const read = analysis.variables === "all" ? [] : analysis.variables;
    const needs = [
      ...analysis.links,
      ...read.map((target) => ({ kind: "variable", target }) as const),
    ];
    for (const { kind, target: name } of needs.filter((it) => !known[it.kind].has(it.target))) {
      const entry = missing.get(`${kind} ${name}`) ?? { kind, name, used_by: [] };
      if (entry.used_by.at(-1) !== slug) entry.used_by.push(slug);
      missing.set(`${kind} ${name}`, entry);
    }
  }
  return [...missing].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, entry]) => entry);
}
