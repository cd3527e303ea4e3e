"use server";

import { runActionAndRefresh } from "@/app/action";
import type { ActionResult } from "@/components/api";
import { createVariable, deleteVariable, setVariable } from "@/lib/projects/variables";
import { parseValue } from "@/lib/projects/variables-schema";

// Values travel as JSON text, so that the server can refuse a number that parsing would change.

export async function createVariableAction(
  projectId: string,
  name: string,
  json: string,
): Promise<ActionResult<void>> {
  return runActionAndRefresh(async (actor) => {
    await createVariable(actor, projectId, { name, value: parseValue(json) });
  });
}

export async function setVariableAction(
  projectId: string,
  name: string,
  json: string,
): Promise<ActionResult<void>> {
  return runActionAndRefresh(async (actor) => {
    await setVariable(actor, projectId, name, { value: parseValue(json) });
  });
}

export async function deleteVariableAction(
  projectId: string,
  name: string,
): Promise<ActionResult<void>> {
  return runActionAndRefresh((actor) => deleteVariable(actor, projectId, name));
}
