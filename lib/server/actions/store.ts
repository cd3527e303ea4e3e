"use server";

import { deleteEntry, setEntry } from "@/lib/projects/store";
import { parseValue } from "@/lib/projects/variables-schema";
import { action, keyedAction } from "./action";

export const createStoreEntryAction = keyedAction(
  async (actor, projectId: string, key: string, json: string) => {
    await setEntry(actor, projectId, key, { value: parseValue(json) }, { isNew: true });
  },
);

export const setStoreEntryAction = action(
  async (actor, projectId: string, key: string, json: string) => {
    await setEntry(actor, projectId, key, { value: parseValue(json) });
  },
);

export const deleteStoreEntryAction = action((actor, projectId: string, key: string) =>
  deleteEntry(actor, projectId, key),
);
