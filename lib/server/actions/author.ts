"use server";

import { proposeFix } from "@/lib/features/author/from-failure";
import { proposeForGap } from "@/lib/features/author/from-gap";
import { closeProposal, startProposal } from "@/lib/features/author/proposals";
import { action, keyedAction, startingAction } from "./action";

export const proposeChangeAction = startingAction(
  (actor, key, workflowId: string, request: unknown) =>
    startProposal(actor, key, workflowId, request),
);

export const proposeFixAction = startingAction(
  (actor, key, executionId: string, request: unknown) =>
    proposeFix(actor, key, executionId, request),
);

export const proposeForGapAction = keyedAction(
  (actor, projectId: string, gapId: string, request: unknown) =>
    proposeForGap(actor, projectId, gapId, request),
);

export const closeProposalAction = action((actor, workflowId: string, executionId: string) =>
  closeProposal(actor, workflowId, executionId),
);
