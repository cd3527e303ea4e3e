"use server";

import { deleteFeedback, setFeedback } from "@/lib/features/feedback/feedback";
import { changeGap } from "@/lib/features/gaps/gaps";
import { action } from "./action";

/** Null takes the feedback back. */
export const rateRunAction = action(async (actor, executionId: string, feedback: unknown) => {
  if (feedback !== null) return setFeedback(actor, executionId, feedback);
  await deleteFeedback(actor, executionId);
  return null;
});

export const dismissGapAction = action(
  async (actor, projectId: string, gapId: string, dismissed: boolean) => {
    await changeGap(actor, projectId, gapId, { dismissed });
    return null;
  },
);
