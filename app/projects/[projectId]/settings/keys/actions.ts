"use server";

import { keyedAction, refreshingAction } from "@/app/action";
import { createKey, revokeKey } from "@/lib/platform/access/keys";

export const createKeyAction = keyedAction(
  (actor, projectId: string, body: unknown) => createKey(actor, projectId, body),
  { refreshes: true },
);

export const revokeKeyAction = refreshingAction((actor, id: string) => revokeKey(actor, id));
