"use server";

import { createVariable, deleteVariable, setVariable } from "@/lib/projects/variables";
import { parseValue } from "@/lib/projects/variables-schema";
import { keyedAction, refreshingAction } from "./action";

// Values travel as JSON text, so that the server can refuse a number that parsing would change.

export const createVariableAction = keyedAction(
  async (actor, projectId: string, name: string, json: string) => {
    await createVariable(actor, projectId, { name, value: parseValue(json) });
  },
  { refreshes: true },
);

export const setVariableAction = refreshingAction(
  async (actor, projectId: string, name: string, json: string) => {
    await setVariable(actor, projectId, name, { value: parseValue(json) });
  },
);

export const deleteVariableAction = refreshingAction(
  (actor, projectId: string, name: string, force?: boolean) =>
    deleteVariable(actor, projectId, name, force === true),
);
