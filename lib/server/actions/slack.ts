"use server";

import { deleteSlack, saveSlack } from "@/lib/features/channels/slack/settings";
import { action } from "./action";

export const saveSlackAction = action((actor, projectId: string, body: unknown) =>
  saveSlack(actor, projectId, body),
);

export const deleteSlackAction = action((actor, projectId: string) =>
  deleteSlack(actor, projectId),
);
