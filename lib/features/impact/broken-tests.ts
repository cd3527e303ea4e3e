import { callOf } from "@/lib/core/workflow/tests";
import { publishedCases, publishedWithTests } from "@/lib/features/testing/suite";
import { publishedIn, type Comparison } from "./project-state";
import type { BrokenTest } from "./views";

/** The tests that name a workflow which would go away. Each would stop the publishes that follow. */
export async function brokenTests(
  projectId: string,
  { changed, before, after }: Comparison,
): Promise<BrokenTest[]> {
  const keys = [...changed].flatMap((id) => [
    id,
    before.catalog.workflowsByKey.get(id)?.slug ?? id,
  ]);
  const gone = new Set(
    keys.filter(
      (key) => before.catalog.workflowsByKey.has(key) && !after.catalog.workflowsByKey.has(key),
    ),
  );
  const withdrawn = new Set(
    keys.filter((key) => publishedIn(before, key) && !publishedIn(after, key)),
  );
  if (gone.size + withdrawn.size === 0) return [];

  const others = (await publishedWithTests(projectId)).filter((id) => !changed.has(id));
  return (await publishedCases(others, before.offer)).flatMap(
    ({ name, test, workflow, snapshot }) => {
      const expected = test?.expect.calls
        ?.map((call) => callOf(call).slug)
        .find((slug) => withdrawn.has(slug));
      const stubbed = Object.keys(test?.stubs ?? {}).find(
        (key) => gone.has(key) && !snapshot.graph?.byId.has(key),
      );
      if (!expected && !stubbed) return [];
      const message = expected
        ? `It expects a call of ${expected}, which could no longer be called so. It would fail, and stop later publishes.`
        : `It stubs ${stubbed}, which would name no workflow. That would stop the next publish of "${snapshot.name}".`;
      return [{ workflow_id: workflow.id, workflow_name: snapshot.name, test_name: name, message }];
    },
  );
}
