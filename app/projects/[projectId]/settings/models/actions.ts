"use server";

import { runActionAndRefresh } from "@/app/action";
import type { ActionResult } from "@/components/api";
import { createConnection, deleteConnection, updateConnection } from "@/lib/ai/models/connections";
import type { ConnectionView } from "@/lib/projects/settings-views";

export async function createConnectionAction(
  projectId: string,
  body: unknown,
): Promise<ActionResult<ConnectionView>> {
  return runActionAndRefresh((actor) => createConnection(actor, projectId, body));
}

export async function updateConnectionAction(
  id: string,
  body: unknown,
): Promise<ActionResult<ConnectionView>> {
  return runActionAndRefresh((actor) => updateConnection(actor, id, body));
}

export async function deleteConnectionAction(id: string): Promise<ActionResult<void>> {
  return runActionAndRefresh((actor) => deleteConnection(actor, id));
}
