"use server";

import { runAction } from "@/app/action";
import type { ActionResult } from "@/components/api";
import type { Role } from "@/lib/platform/access/actor";
import { acceptInvitation } from "@/lib/platform/access/join";

export async function acceptInvitationAction(
  token: string,
): Promise<ActionResult<{ project_id: string; role: Role }>> {
  return runAction((actor) => acceptInvitation(actor, token));
}
