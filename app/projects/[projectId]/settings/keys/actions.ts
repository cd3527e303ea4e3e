"use server";

import { refreshingAction } from "@/app/action";
import { createKey, revokeKey } from "@/lib/platform/access/keys";

export const createKeyAction = refreshingAction((actor, projectId: string, body: unknown) =>
  createKey(actor, projectId, body),
);

export const revokeKeyAction = refreshingAction((actor, id: string) => revokeKey(actor, id));
