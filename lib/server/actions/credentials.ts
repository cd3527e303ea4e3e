"use server";

import { createCredential, deleteCredential, updateCredential } from "@/lib/projects/credentials";
import { keyedAction, refreshingAction } from "./action";

export const createCredentialAction = keyedAction(
  (actor, projectId: string, body: unknown) => createCredential(actor, projectId, body),
  { refreshes: true },
);

export const updateCredentialAction = refreshingAction((actor, id: string, body: unknown) =>
  updateCredential(actor, id, body),
);

export const deleteCredentialAction = refreshingAction((actor, id: string, force?: boolean) =>
  deleteCredential(actor, id, force === true),
);
