"use server";

import { deleteRun } from "@/lib/features/privacy/delete-run";
import { erasePerson } from "@/lib/features/privacy/erase-person";
import { setRetention } from "@/lib/features/privacy/retention";
import { action, refreshingAction } from "./action";

export const erasePersonAction = action(
  (actor, projectId: string, userId: string, query: unknown) =>
    erasePerson(actor, projectId, userId, query),
);

export const deleteRunAction = action((actor, executionId: string) =>
  deleteRun(actor, executionId),
);

export const setRetentionAction = refreshingAction((actor, workflowId: string, days: unknown) =>
  setRetention(actor, workflowId, { days }),
);
