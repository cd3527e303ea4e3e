"use server";

import { runAction, runActionAndRefresh } from "@/app/action";
import type { ActionResult } from "@/components/api";
import { createInvitation, revokeInvitation } from "@/lib/platform/access/invitations";
import type { MemberView, NewInvitationView } from "@/lib/platform/access/team-views";
import { removeMember, updateMember } from "@/lib/projects/members";

export async function updateMemberAction(
  projectId: string,
  userId: string,
  body: unknown,
): Promise<ActionResult<MemberView>> {
  return runActionAndRefresh((actor) => updateMember(actor, projectId, userId, body));
}

export async function removeMemberAction(
  projectId: string,
  userId: string,
): Promise<ActionResult<void>> {
  return runActionAndRefresh((actor) => removeMember(actor, projectId, userId));
}

/** No refresh: the page that is open is about to be closed to the user. */
export async function leaveProjectAction(projectId: string): Promise<ActionResult<void>> {
  return runAction((actor) => removeMember(actor, projectId, actor.id));
}

export async function createInvitationAction(
  projectId: string,
  body: unknown,
): Promise<ActionResult<NewInvitationView>> {
  return runActionAndRefresh((actor) => createInvitation(actor, projectId, body));
}

export async function revokeInvitationAction(id: string): Promise<ActionResult<void>> {
  return runActionAndRefresh((actor) => revokeInvitation(actor, id));
}
