"use server";

import {
  createCollection,
  deleteCollection,
  updateCollection,
} from "@/lib/ai/knowledge/store/collections";
import {
  deleteDocument,
  retryCollection,
  retryDocument,
  updateDocument,
} from "@/lib/ai/knowledge/store/documents";
import { action, keyedAction, refreshingAction } from "./action";

export const createCollectionAction = keyedAction(
  (actor, projectId: string, body: unknown) => createCollection(actor, projectId, body),
  { refreshes: true },
);

export const updateCollectionAction = refreshingAction((actor, id: string, body: unknown) =>
  updateCollection(actor, id, body),
);

export const deleteCollectionAction = refreshingAction((actor, id: string, force?: boolean) =>
  deleteCollection(actor, id, force === true),
);

export const retryCollectionAction = action((actor, id: string) => retryCollection(actor, id));

export const updateDocumentAction = action((actor, id: string, body: unknown) =>
  updateDocument(actor, id, body),
);

export const retryDocumentAction = action((actor, id: string) => retryDocument(actor, id));

export const deleteDocumentAction = action((actor, id: string) => deleteDocument(actor, id));
