import { z } from "zod";
import { pageSchemaOf } from "@/lib/core/view-schemas";
import { addCases, deleteCase, listCases, updateCase } from "@/lib/features/evaluations/cases";
import { addRuns } from "@/lib/features/evaluations/from-runs";
import { importCases } from "@/lib/features/evaluations/import-csv";
import { getEvaluation, listEvaluations } from "@/lib/features/evaluations/read";
import { compareEvaluations, listResults } from "@/lib/features/evaluations/results";
import { createSet, deleteSet, getSet, listSets, updateSet } from "@/lib/features/evaluations/sets";
import {
  cancelEvaluation,
  deleteEvaluation,
  startEvaluation,
} from "@/lib/features/evaluations/start";
import * as views from "@/lib/features/evaluations/views";
import { receiveUpload } from "@/lib/files/stored/multipart";
import { byName } from "../paging";
import { listRoute, route, type Route } from "../route";

export const evaluationRoutes: Route[] = [
  listRoute("GET /projects/{id}/evaluation-sets", {
    id: "listEvaluationSets",
    summary: "List evaluation sets",
    access: "builder",
    item: views.setSchema,
    order: byName,
    handle: ({ actor, id }) => listSets(actor, id),
  }),
  route("POST /projects/{id}/evaluation-sets", {
    id: "createEvaluationSet",
    summary: "Create an evaluation set",
    access: "builder",
    body: views.setInputSchema,
    status: 201,
    reply: views.setSchema,
    handle: ({ actor, id, body }) => createSet(actor, id, body),
  }),
  route("GET /evaluation-sets/{id}", {
    id: "getEvaluationSet",
    summary: "Read a set",
    access: "builder",
    reply: views.setSchema,
    handle: ({ actor, id }) => getSet(actor, id),
  }),
  route("PATCH /evaluation-sets/{id}", {
    id: "updateEvaluationSet",
    summary: "Rename a set, or give it another workflow",
    access: "builder",
    body: views.setUpdateSchema,
    reply: views.setSchema,
    handle: ({ actor, id, body }) => updateSet(actor, id, body),
  }),
  route("DELETE /evaluation-sets/{id}", {
    id: "deleteEvaluationSet",
    summary: "Delete a set with its cases and evaluations",
    access: "builder",
    handle: ({ actor, id }) => deleteSet(actor, id),
  }),
  route("GET /evaluation-sets/{id}/cases", {
    id: "listEvaluationCases",
    summary: "List the cases that the caller may read",
    access: "builder",
    query: views.pageQuerySchema,
    reply: pageSchemaOf(views.caseSchema),
    handle: ({ actor, id, query }) => listCases(actor, id, query),
  }),
  route("POST /evaluation-sets/{id}/cases", {
    id: "addEvaluationCases",
    summary: "Add cases",
    description: "All or nothing. A question that the set has for the same user is updated.",
    access: "builder",
    body: views.addCasesSchema,
    reply: views.addedSchema,
    handle: ({ actor, id, body }) => addCases(actor, id, body),
  }),
  route("POST /evaluation-sets/{id}/import", {
    id: "importEvaluationCases",
    summary: "Add cases from a CSV file",
    access: "builder",
    query: views.importQuerySchema,
    otherBodies: { "multipart/form-data": z.object({ file: z.file() }) },
    reply: views.addedSchema,
    handle: ({ actor, id, query, request }) =>
      importCases(actor, id, query, async () => (await receiveUpload(request)).bytes),
  }),
  route("POST /evaluation-sets/{id}/from-runs", {
    id: "addRunsToEvaluationSet",
    summary: "Add cases from runs, such as those of a gap",
    description:
      "A case expects what its run took and cited. If the run failed or reported a gap, it only has to be answered.",
    access: "builder",
    body: views.addRunsSchema,
    reply: views.addedSchema,
    handle: ({ actor, id, body }) => addRuns(actor, id, body),
  }),
  route("PATCH /evaluation-cases/{id}", {
    id: "updateEvaluationCase",
    summary: "Change a case",
    access: "builder",
    body: views.caseUpdateSchema,
    reply: views.caseSchema,
    handle: ({ actor, id, body }) => updateCase(actor, id, body),
  }),
  route("DELETE /evaluation-cases/{id}", {
    id: "deleteEvaluationCase",
    summary: "Delete a case",
    access: "builder",
    handle: ({ actor, id }) => deleteCase(actor, id),
  }),
  route("GET /evaluation-sets/{id}/evaluations", {
    id: "listEvaluations",
    summary: "List a set's evaluations",
    access: "builder",
    query: views.pageQuerySchema,
    reply: pageSchemaOf(views.evaluationSchema),
    handle: ({ actor, id, query }) => listEvaluations(actor, id, query),
  }),
  route("POST /evaluation-sets/{id}/evaluations", {
    id: "startEvaluation",
    summary: "Start an evaluation",
    description: "It answers at once. Read the evaluation until its `status` is not `running`.",
    access: "builder",
    body: views.startSchema,
    status: 201,
    reply: views.evaluationDetailSchema,
    handle: ({ actor, id, body }) => startEvaluation(actor, id, body),
  }),
  route("GET /evaluations/{id}", {
    id: "getEvaluation",
    summary: "Read an evaluation's figures",
    access: "builder",
    reply: views.evaluationDetailSchema,
    handle: ({ actor, id }) => getEvaluation(actor, id),
  }),
  route("GET /evaluations/{id}/results", {
    id: "listEvaluationResults",
    summary: "List the results that the caller may read",
    access: "builder",
    query: views.resultQuerySchema,
    reply: pageSchemaOf(views.resultSchema),
    handle: ({ actor, id, query }) => listResults(actor, id, query),
  }),
  route("GET /evaluations/{id}/comparison", {
    id: "compareEvaluations",
    summary: "Read what changed since another evaluation",
    access: "builder",
    query: views.comparisonQuerySchema,
    reply: views.comparisonSchema,
    handle: ({ actor, id, query }) => compareEvaluations(actor, id, query),
  }),
  route("POST /evaluations/{id}/cancel", {
    id: "cancelEvaluation",
    summary: "Stop an evaluation, and keep what it has checked",
    access: "builder",
    reply: views.evaluationDetailSchema,
    handle: ({ actor, id }) => cancelEvaluation(actor, id),
  }),
  route("DELETE /evaluations/{id}", {
    id: "deleteEvaluation",
    summary: "Delete an evaluation",
    access: "builder",
    handle: ({ actor, id }) => deleteEvaluation(actor, id),
  }),
];
