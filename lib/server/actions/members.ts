"use server";

import { createInvitation, revokeInvitation } from "@/lib/platform/access/invitations";
import { acceptInvitation } from "@/lib/platform/access/join";
import { removeMember, updateMember } from "@/lib/projects/members";
import { setSignOnRules } from "@/lib/projects/sign-on";
import { action, keyedAction, refreshingAction } from "./action";

export const updateMemberAction = refreshingAction(
  (actor, projectId: string, userId: string, body: unknown) =>
    updateMember(actor, projectId, userId, body),
);

export const removeMemberAction = refreshingAction(
  (actor, projectId: string, userId: string, decision: unknown) =>
    removeMember(actor, projectId, userId, decision),
);

/** No refresh: the page that is open is about to be closed to the user. */
export const leaveProjectAction = action((actor, projectId: string) =>
  removeMember(actor, projectId, actor.id),
);

export const createInvitationAction = keyedAction(
  (actor, projectId: string, body: unknown) => createInvitation(actor, projectId, body),
  { refreshes: true },
);

export const revokeInvitationAction = refreshingAction((actor, id: string) =>
  revokeInvitation(actor, id),
);

export const acceptInvitationAction = keyedAction((actor, token: string) =>
  acceptInvitation(actor, token),
);

export const setSignOnRulesAction = refreshingAction((actor, projectId: string, body: unknown) =>
  setSignOnRules(actor, projectId, body),
);
