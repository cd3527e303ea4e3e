// What the tools work on. The author's desk holds a copy of one draft, and an MCP client's the stored drafts.
import { notFound, RequestError, type Problem } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import type { Actor } from "@/lib/platform/access/actor";
import { loadCatalog } from "@/lib/projects/catalog";
import { draftProblems } from "@/lib/projects/drafts";
import { analyzeDraft, loadWorkflow, saveDraft } from "@/lib/projects/workflows";

const LONGEST_DRAFT = 200_000;

export interface OpenDraft {
  id: string;
  projectId: string;
  slug: string;
  draft: JsonObject;
  save: (draft: JsonObject) => Promise<unknown>;
}

export interface Desk {
  /** Authorised as a builder of the project. */
  actor: Actor;
  projectId: string;
  signal: AbortSignal;
  /** The author's run. */
  executionId?: string;
  /** By slug or id. Without one, the draft that the desk is for. */
  open: (key?: string) => Promise<OpenDraft>;
}

/** A save is refused if another has come between. */
export async function openStored(actor: Actor, projectId: string, key: string): Promise<OpenDraft> {
  const found = (await loadCatalog(projectId)).workflowsByKey.get(key);
  if (!found) throw notFound("workflow");
  const { id, slug, revision, draft } = await loadWorkflow(found.id);
  const save = (next: JsonObject): Promise<unknown> =>
    saveDraft(actor, id, { revision, draft: next });
  return { id, projectId, slug, draft: draft as JsonObject, save };
}

export function withinReach(draft: JsonObject): JsonObject {
  const { length } = JSON.stringify(draft);
  if (length <= LONGEST_DRAFT) return draft;
  const message = `The draft has ${length} characters as JSON, and a model works on at most ${LONGEST_DRAFT}. Move a part of it into another workflow.`;
  throw new RequestError(422, "limit_exceeded", message);
}

export async function problemsOf(open: OpenDraft): Promise<Problem[]> {
  return draftProblems(open, open.draft, await analyzeDraft(open.draft));
}
