"use server";

import { removeEmbed, replaceEmbedSecret, setEmbed } from "@/lib/features/embed/embeds";
import { action } from "./action";

export const setEmbedAction = action((actor, workflowId: string, request: unknown) =>
  setEmbed(actor, workflowId, request),
);

export const replaceEmbedSecretAction = action((actor, workflowId: string) =>
  replaceEmbedSecret(actor, workflowId),
);

export const removeEmbedAction = action((actor, workflowId: string) =>
  removeEmbed(actor, workflowId),
);
