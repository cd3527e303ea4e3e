import { loadOffer } from "@/lib/ai/capabilities/candidates";
import { discover } from "@/lib/ai/capabilities/discovery";
import { nodeRulesOf } from "@/lib/ai/capabilities/node-rules";
import type { Candidate } from "@/lib/ai/capabilities/views";
import { notFound, RequestError, type Warning } from "@/lib/core/errors";
import { listOf, objectOf, type JsonObject } from "@/lib/core/json";
import { parseRequest } from "@/lib/core/parse";
import { analyzeVersion } from "@/lib/core/workflow/analyze";
import { configOf } from "@/lib/core/workflow/config-keys";
import { definitions } from "@/lib/nodes/definitions";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { givingWay } from "@/lib/platform/give-way";
import { portable } from "./portable";
import { loadContents, type StoredWorkflow } from "./project-contents";
import { exportQuerySchema, type Export } from "./shapes";
import { documentText, fileName } from "./write-file";

/** The project's workflows, or one with all that it calls: a file each, in the order of their slugs. */
export async function exportWorkflows(
  actor: Actor,
  projectId: string,
  query: unknown,
): Promise<Export> {
  await authorizeProject(actor, projectId, "builder");
  const { workflow, format, source } = parseRequest(exportQuerySchema, query);
  const { names, workflows } = await loadContents(projectId);
  const documents = new Map<string, JsonObject>();
  const warnings: Warning[] = [];

  const root = workflow === undefined ? null : (names.workflow.get(workflow) ?? workflow);
  if (root !== null) checkRoot(workflows.get(root), source);
  const candidates = root === null ? [] : (await loadOffer(projectId)).candidates;
  // The set grows while it is walked.
  const slugs = new Set(root === null ? workflows.keys() : [root]);
  for await (const slug of givingWay(slugs)) {
    const stored = workflows.get(slug);
    const document = stored?.[source] && portable(stored[source], slug, names);
    if (!stored || !document) {
      warnings.push(leftOut(slug, stored));
      continue;
    }
    documents.set(slug, document);
    if (root !== null) for (const it of reachOf(document, stored, candidates)) slugs.add(it);
  }

  const files: Export["files"] = [];
  const sorted = [...documents].sort(([a], [b]) => (a < b ? -1 : 1));
  for await (const [slug, document] of givingWay(sorted))
    files.push({ name: fileName(slug, format), text: documentText(document, format) });
  return { files, warnings };
}

function checkRoot(root: StoredWorkflow | undefined, source: "draft" | "published"): void {
  if (!root) throw notFound("workflow");
  if (root[source]) return;
  const message = `"${root.row.name}" is not published. Publish it, or export its draft.`;
  throw new RequestError(409, "not_published", message);
}

/** Workflows that it only mentions, as disabled capabilities, count too: it is not valid without them. */
function reachOf(document: JsonObject, { row }: StoredWorkflow, candidates: Candidate[]): string[] {
  const { links, traits } = analyzeVersion(document, definitions);
  const named = links.filter(({ kind }) => kind === "workflow").map(({ target }) => target);
  if (!traits.has("orchestrates")) return named;
  const disabled = links.filter(({ path }) => path.startsWith("config.disabled_capability_ids."));
  const options = { workflowId: row.id, ancestors: [], maxCalls: 1 };
  const agents = listOf(document.nodes)
    .map(objectOf)
    .filter(({ type }) => type === "orchestrator");
  const verdicts = agents.flatMap((node) =>
    discover(candidates, {
      ...options,
      disabled: disabled.map(({ target }) => target),
      ...nodeRulesOf(configOf(node)),
    }),
  );
  return named.concat(verdicts.flatMap(({ candidate, reason }) => (reason ? [] : candidate.slug)));
}

function leftOut(slug: string, stored: StoredWorkflow | undefined): Warning {
  return stored
    ? { code: "not_published", message: `"${slug}" is left out: it is not published.` }
    : { code: "unknown_workflow", message: `"${slug}" is called, but is not in this project.` };
}
