"use server";

import { runActionAndRefresh } from "@/app/action";
import type { ActionResult } from "@/components/api";
import { createKey, revokeKey } from "@/lib/platform/access/keys";
import type { NewKeyView } from "@/lib/platform/access/team-views";

export async function createKeyAction(
  projectId: string,
  body: unknown,
): Promise<ActionResult<NewKeyView>> {
  return runActionAndRefresh((actor) => createKey(actor, projectId, body));
}

export async function revokeKeyAction(id: string): Promise<ActionResult<void>> {
  return runActionAndRefresh((actor) => revokeKey(actor, id));
}
