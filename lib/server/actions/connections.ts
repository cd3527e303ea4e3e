"use server";

import { createConnection, deleteConnection, updateConnection } from "@/lib/ai/models/connections";
import { refreshingAction } from "./action";

export const createConnectionAction = refreshingAction((actor, projectId: string, body: unknown) =>
  createConnection(actor, projectId, body),
);

export const updateConnectionAction = refreshingAction((actor, id: string, body: unknown) =>
  updateConnection(actor, id, body),
);

export const deleteConnectionAction = refreshingAction((actor, id: string, force?: boolean) =>
  deleteConnection(actor, id, force === true),
);
