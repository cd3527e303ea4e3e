"use server";

import { createKey, revokeKey } from "@/lib/platform/access/keys";
import { keyedAction, refreshingAction } from "./action";

export const createKeyAction = keyedAction(
  (actor, projectId: string, body: unknown) => createKey(actor, projectId, body),
  { refreshes: true },
);

export const revokeKeyAction = refreshingAction((actor, id: string) => revokeKey(actor, id));
