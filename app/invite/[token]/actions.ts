"use server";

import { action } from "@/app/action";
import { acceptInvitation } from "@/lib/platform/access/join";

export const acceptInvitationAction = action((actor, token: string) =>
  acceptInvitation(actor, token),
);
