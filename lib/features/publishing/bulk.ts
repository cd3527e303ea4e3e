import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { invalid, notFound, RequestError } from "@/lib/core/errors";
import { tagsSchema } from "@/lib/core/groups";
import { objectOf } from "@/lib/core/json";
import { check, closedObject, parseRequest, plainText } from "@/lib/core/parse";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { loadCatalog } from "@/lib/projects/catalog";
import type { BulkResult } from "@/lib/projects/views";
import { loadWorkflow, saveDraft } from "@/lib/projects/workflows";
import { publishWorkflow } from "./publishing";

const MOST_AT_ONCE = 1000;

export const bulkSchema = closedObject({
  workflows: z.array(plainText(100)).min(1).max(MOST_AT_ONCE).describe("Ids or slugs."),
  add_tags: tagsSchema.default([]),
  remove_tags: tagsSchema.default([]),
  publish: z.boolean().default(false).describe("After the tags are changed."),
});

/** Tags and publishes each as if by itself, so one that is refused holds back no other. */
export async function changeWorkflows(
  actor: Actor,
  projectId: string,
  body: unknown,
): Promise<{ data: BulkResult[] }> {
  await authorizeProject(actor, projectId, "builder");
  const { workflows, add_tags, remove_tags, publish } = parseRequest(bulkSchema, body);
  const { workflowsByKey } = await loadCatalog(projectId);
  const data = [...new Set(workflows)].map((workflow): BulkResult => ({ workflow, error: null }));

  async function attempt(
    result: BulkResult,
    change: (id: string) => Promise<unknown>,
  ): Promise<void> {
    try {
      const id = workflowsByKey.get(result.workflow)?.id;
      if (!id) throw notFound("workflow");
      await change(id);
      result.error = null;
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      result.error = { code: error.code, message: error.message, problems: error.problems ?? [] };
    }
  }

  for (const result of data) await attempt(result, (id) => retag(actor, id, add_tags, remove_tags));
  // A caller is refused until what it calls is published, so it gets another turn.
  for (let left = data.filter(({ error }) => publish && !error); left.length > 0;) {
    for (const result of left) await attempt(result, (id) => publishWorkflow(actor, id, {}));
    const hasProgressed = left.some(({ error }) => !error);
    left = hasProgressed ? left.filter(awaitsCallee) : [];
  }
  return { data };
}

function awaitsCallee({ error }: BulkResult): boolean {
  return error?.problems.some(({ code }) => code === "not_published") ?? false;
}

async function retag(actor: Actor, id: string, added: string[], removed: string[]): Promise<void> {
  if (added.length + removed.length === 0) return;
  const { draft, revision } = await loadWorkflow(id);
  const { tags: written, ...rest } = objectOf(draft);
  const before = readTags(written ?? []);
  const tags = readTags([...new Set([...before, ...added])].filter((it) => !removed.includes(it)));
  if (isDeepStrictEqual(tags, before)) return;
  await saveDraft(actor, id, {
    revision,
    draft: tags.length > 0 ? { ...objectOf(draft), tags } : rest,
  });
}

function readTags(tags: unknown): string[] {
  const checked = check(z.object({ tags: tagsSchema }), { tags });
  if (!checked.ok) throw invalid("invalid_workflow", "It cannot be tagged", checked.problems);
  return checked.value.tags;
}
