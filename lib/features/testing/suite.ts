// Which tests a draft must pass.
import type { Offer } from "@/lib/ai/capabilities/candidates";
import type { Candidate } from "@/lib/ai/capabilities/views";
import type { Json, JsonObject } from "@/lib/core/json";
import { checkTests, type CheckedTest } from "@/lib/core/workflow/check-tests";
import { namesService } from "@/lib/core/workflow/tests";
import { database, prisma } from "@/lib/platform/db/client";
import { loadSnapshots, type Snapshot } from "@/lib/projects/snapshots";

/** A test, with the snapshot that it runs. */
export interface TestCase extends CheckedTest {
  workflow: { id: string; slug: string };
  /** Null for the draft under test. */
  version: number | null;
  snapshot: Snapshot;
}

/** The published workflows that may have tests, found without reading a document. */
export async function publishedWithTests(projectId: string): Promise<string[]> {
  const { rows } = await database().pool.query<{ id: string }>(
    `SELECT w.id FROM workflows w
     JOIN versions v ON v.workflow_id = w.id AND v.number = w.published_version
     JOIN snapshots s ON s.id = v.snapshot_id
     WHERE w.project_id = $1
       AND (w.draft::text LIKE '%"tests"%' OR s.document::text LIKE '%"tests"%')`,
    [projectId],
  );
  return rows.map(({ id }) => id);
}

/** The tests of these published workflows, which run as the offer has them. */
export async function publishedCases(ids: string[], { candidates }: Offer): Promise<TestCase[]> {
  if (ids.length === 0) return [];
  const rows = await prisma().workflow.findMany({
    where: { id: { in: ids } },
    select: { id: true, draft: true },
  });
  const drafts = new Map(rows.map((row) => [row.id, row.draft as JsonObject]));
  const callers = candidates.filter(({ workflow_id }) => drafts.has(workflow_id));
  const snapshots = await loadSnapshots(callers.flatMap((it) => it.published?.snapshot_id ?? []));
  const keys = workflowIds(candidates);
  return callers.flatMap(({ workflow_id, slug, published }) => {
    const snapshot = published && snapshots.get(published.snapshot_id);
    if (!snapshot) return [];
    const subject = { workflow: { id: workflow_id, slug }, version: published.version, snapshot };
    const tests = countedTests(snapshot, drafts.get(workflow_id)?.tests, keys);
    return tests.map((test) => ({ ...test, ...subject }));
  });
}

/**
 * The published tests, each replaced by the draft's of the same name, and the draft's new ones.
 * One that is half written, or stubs a node that only the draft has, holds up nobody else.
 */
function countedTests(
  { document, graph }: Snapshot,
  drafted: Json | undefined,
  workflows: Map<string, string>,
): CheckedTest[] {
  const isKnown = (key: string): boolean =>
    workflows.has(key) || namesService(key) || (graph?.byId.has(key) ?? false);
  const fitting = checkTests(drafted, graph).filter(
    ({ test }) => test && Object.keys(test.stubs ?? {}).every(isKnown),
  );
  const tests = [...checkTests(document.tests, graph), ...fitting];
  return [...new Map(tests.map((test) => [test.name, test])).values()];
}

/** By slug and by id. */
export function workflowIds(candidates: Candidate[]): Map<string, string> {
  return new Map([
    ...candidates.map(({ slug, workflow_id }) => [slug, workflow_id] as const),
    ...candidates.map(({ workflow_id }) => [workflow_id, workflow_id] as const),
  ]);
}
