"use server";

import { refresh } from "next/cache";
import { runAction } from "@/app/action";
import type { ActionResult } from "@/components/api";
import type { ConnectionView } from "@/lib/models/connection-schema";
import { createConnection, deleteConnection, updateConnection } from "@/lib/models/connections";

export async function createConnectionAction(
  projectId: string,
  body: unknown,
): Promise<ActionResult<ConnectionView>> {
  return runAction((actor) => createConnection(actor, projectId, body)).finally(refresh);
}

export async function updateConnectionAction(
  id: string,
  body: unknown,
): Promise<ActionResult<ConnectionView>> {
  return runAction((actor) => updateConnection(actor, id, body)).finally(refresh);
}

export async function deleteConnectionAction(id: string): Promise<ActionResult<void>> {
  return runAction((actor) => deleteConnection(actor, id)).finally(refresh);
}
