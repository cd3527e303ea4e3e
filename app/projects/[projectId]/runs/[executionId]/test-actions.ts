"use server";

import { action } from "@/app/action";
import { saveAsTest as saveRun, testFromRun } from "@/lib/features/testing/from-run";

export const proposeTest = action((actor, executionId: string) => testFromRun(actor, executionId));

export const saveAsTest = action((actor, executionId: string, request: unknown) =>
  saveRun(actor, executionId, request),
);
