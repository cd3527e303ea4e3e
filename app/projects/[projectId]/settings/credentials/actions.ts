"use server";

import { runActionAndRefresh } from "@/app/action";
import type { ActionResult } from "@/components/api";
import { createCredential, deleteCredential, updateCredential } from "@/lib/projects/credentials";
import type { CredentialView } from "@/lib/projects/settings-views";

export async function createCredentialAction(
  projectId: string,
  body: unknown,
): Promise<ActionResult<CredentialView>> {
  return runActionAndRefresh((actor) => createCredential(actor, projectId, body));
}

export async function updateCredentialAction(
  id: string,
  body: unknown,
): Promise<ActionResult<CredentialView>> {
  return runActionAndRefresh((actor) => updateCredential(actor, id, body));
}

export async function deleteCredentialAction(id: string): Promise<ActionResult<void>> {
  return runActionAndRefresh((actor) => deleteCredential(actor, id));
}
