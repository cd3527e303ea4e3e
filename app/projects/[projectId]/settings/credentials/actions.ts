"use server";

import { refreshingAction } from "@/app/action";
import { createCredential, deleteCredential, updateCredential } from "@/lib/projects/credentials";

export const createCredentialAction = refreshingAction((actor, projectId: string, body: unknown) =>
  createCredential(actor, projectId, body),
);

export const updateCredentialAction = refreshingAction((actor, id: string, body: unknown) =>
  updateCredential(actor, id, body),
);

export const deleteCredentialAction = refreshingAction((actor, id: string) =>
  deleteCredential(actor, id),
);
