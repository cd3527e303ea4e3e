import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { invalid, notFound } from "@/lib/core/errors";
import { tagsSchema } from "@/lib/core/groups";
import { objectOf } from "@/lib/core/json";
import { check, closedObject, parseRequest, plainText } from "@/lib/core/parse";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { loadCatalog } from "@/lib/projects/catalog";
import type { BulkResult } from "@/lib/projects/views";
import { loadWorkflow, saveDraft } from "@/lib/projects/workflows";
import { publishMany, refusing, type Refusals } from "./publish-many";

const MOST_AT_ONCE = 1000;

export const bulkSchema = closedObject({
  workflows: z.array(plainText(100)).min(1).max(MOST_AT_ONCE).describe("Ids or slugs."),
  add_tags: tagsSchema.default([]),
  remove_tags: tagsSchema.default([]),
  publish: z.boolean().default(false).describe("After the tags are changed."),
});

/** One that is refused holds back only those that need it published. */
export async function changeWorkflows(
  actor: Actor,
  projectId: string,
  body: unknown,
): Promise<{ data: BulkResult[] }> {
  await authorizeProject(actor, projectId, "builder");
  const { workflows, add_tags, remove_tags, publish } = parseRequest(bulkSchema, body);
  const { workflowsByKey } = await loadCatalog(projectId);
  const idOf = (key: string): string => workflowsByKey.get(key)?.id ?? "";
  const refusals: Refusals = new Map([["", notFound("workflow")]]);
  const ids = [...new Set(workflows.map(idOf))].filter(Boolean);
  for (const id of ids) await retag(actor, id, add_tags, remove_tags).catch(refusing(id, refusals));
  const tagged = ids.filter((id) => !refusals.has(id));
  if (publish) await publishMany(actor, projectId, tagged, refusals);
  const data = [...new Set(workflows)].map((workflow): BulkResult => {
    const refusal = refusals.get(idOf(workflow));
    if (!refusal) return { workflow, error: null };
    const { code, message, problems = [] } = refusal;
    return { workflow, error: { code, message, problems } };
  });
  return { data };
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
