"use server";

import { setCap, type CapRequest } from "@/lib/projects/spending/caps";
import { refreshingAction } from "./action";

export const setCapAction = refreshingAction(async (actor, projectId: string, request: unknown) => {
  const { caps } = await setCap(actor, projectId, request);
  const { scope, subject = null } = request as CapRequest;
  return { name: caps.find((cap) => cap.scope === scope && cap.subject === subject)?.name ?? "" };
});
