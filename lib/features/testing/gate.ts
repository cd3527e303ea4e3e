import { RequestError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { checkTests } from "@/lib/core/workflow/check-tests";
import type { Actor } from "@/lib/platform/access/actor";
import type { Workflow } from "@/lib/platform/db/generated/client";
import { testDraft } from "./test-workflow";

/** Tests a draft that has no problems. Refuses it if any fails or, when forced, names those that did. */
export async function passGate(actor: Actor, row: Workflow, force: boolean): Promise<string[]> {
  const own = checkTests((row.draft as JsonObject).tests, null);
  const report = await testDraft(actor, row, own, { withCallers: true });
  const failed = report.results.filter(({ passed }) => !passed);
  const [first] = failed;
  if (!first || force) return failed.map(({ workflow_slug, name }) => `${workflow_slug}: ${name}`);
  const more = failed.length > 1 ? ` (and ${failed.length - 1} more)` : "";
  const message = `It was not published, because the test "${first.name}" of "${first.workflow_name}" failed${more}. ${first.failures[0]?.message}`;
  throw new RequestError(422, "tests_failed", message, undefined, { report });
}
