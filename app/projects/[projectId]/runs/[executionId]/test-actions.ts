"use server";

import { runAction } from "@/app/action";
import type { ActionResult } from "@/components/api";
import { saveAsTest as saveRun, testFromRun } from "@/lib/features/testing/from-run";
import type { ProposedTest, SavedTest } from "@/lib/features/testing/views";

export async function proposeTest(executionId: string): Promise<ActionResult<ProposedTest>> {
  return runAction((actor) => testFromRun(actor, executionId));
}

export async function saveAsTest(
  executionId: string,
  request: unknown,
): Promise<ActionResult<SavedTest>> {
  return runAction((actor) => saveRun(actor, executionId, request));
}
