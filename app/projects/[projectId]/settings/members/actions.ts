"use server";

import { action, refreshingAction } from "@/app/action";
import { createInvitation, revokeInvitation } from "@/lib/platform/access/invitations";
import { removeMember, updateMember } from "@/lib/projects/members";

export const updateMemberAction = refreshingAction(
  (actor, projectId: string, userId: string, body: unknown) =>
    updateMember(actor, projectId, userId, body),
);

export const removeMemberAction = refreshingAction((actor, projectId: string, userId: string) =>
  removeMember(actor, projectId, userId),
);

/** No refresh: the page that is open is about to be closed to the user. */
export const leaveProjectAction = action((actor, projectId: string) =>
  removeMember(actor, projectId, actor.id),
);

export const createInvitationAction = refreshingAction((actor, projectId: string, body: unknown) =>
  createInvitation(actor, projectId, body),
);

export const revokeInvitationAction = refreshingAction((actor, id: string) =>
  revokeInvitation(actor, id),
);
