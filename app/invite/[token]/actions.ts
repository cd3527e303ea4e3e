"use server";

import { keyedAction } from "@/app/action";
import { acceptInvitation } from "@/lib/platform/access/join";

export const acceptInvitationAction = keyedAction((actor, token: string) =>
  acceptInvitation(actor, token),
);
