"use server";

import { runAction } from "@/app/action";
import type { ActionResult } from "@/components/api";
import { deleteFile } from "@/lib/files/stored/access";

export async function deleteFileAction(id: string): Promise<ActionResult<null>> {
  return runAction(async (actor) => {
    await deleteFile(actor, id);
    return null;
  });
}
