"use server";

import { RequestError } from "@/lib/core/errors";
import { addCases, deleteCase, updateCase } from "@/lib/features/evaluations/cases";
import { addRuns } from "@/lib/features/evaluations/from-runs";
import { importCases } from "@/lib/features/evaluations/import-csv";
import { createSet, deleteSet, updateSet } from "@/lib/features/evaluations/sets";
import {
  cancelEvaluation,
  deleteEvaluation,
  startEvaluation,
} from "@/lib/features/evaluations/start";
import { action, keyedAction, refreshingAction } from "./action";

export const createSetAction = keyedAction(
  (actor, projectId: string, body: unknown) => createSet(actor, projectId, body),
  { refreshes: true },
);

export const updateSetAction = refreshingAction((actor, id: string, body: unknown) =>
  updateSet(actor, id, body),
);

export const deleteSetAction = refreshingAction((actor, id: string) => deleteSet(actor, id));

export const addCasesAction = action((actor, setId: string, body: unknown) =>
  addCases(actor, setId, body),
);

export const addRunsAction = action((actor, setId: string, body: unknown) =>
  addRuns(actor, setId, body),
);

export const importCasesAction = action((actor, setId: string, file: Uint8Array | string) =>
  importCases(actor, setId, {}, async () => {
    if (file instanceof Uint8Array || typeof file === "string") return Buffer.from(file);
    throw new RequestError(422, "invalid_request", "Choose a CSV file.");
  }),
);

export const updateCaseAction = action((actor, id: string, body: unknown) =>
  updateCase(actor, id, body),
);

export const deleteCaseAction = action((actor, id: string) => deleteCase(actor, id));

export const startEvaluationAction = keyedAction(
  async (actor, setId: string, body: unknown) => (await startEvaluation(actor, setId, body)).id,
);

export const cancelEvaluationAction = action((actor, id: string) => cancelEvaluation(actor, id));

export const deleteEvaluationAction = action((actor, id: string) => deleteEvaluation(actor, id));
