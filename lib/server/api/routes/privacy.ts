import { z } from "zod";
import { deleteRun } from "@/lib/features/privacy/delete-run";
import { erasePerson, getHoldings } from "@/lib/features/privacy/erase-person";
import { exportPerson } from "@/lib/features/privacy/export-person";
import { listRetentions, setRetention } from "@/lib/features/privacy/retention";
import {
  erasureQuerySchema,
  holdingsSchema,
  personQuerySchema,
  retentionInputSchema,
  retentionSchema,
} from "@/lib/features/privacy/views";
import { listRoute, route, type Route } from "../route";

export const privacyRoutes: Route[] = [
  route("GET /projects/{id}/users/{user_id}/data", {
    id: "exportPerson",
    summary: "Export what a project holds of a person",
    description: "Beside `user`, the reply has a list of rows for each kind of record.",
    access: "admin",
    query: personQuerySchema,
    reply: z.looseObject({ user: z.looseObject({ kind: z.string(), id: z.string() }) }),
    handle: ({ actor, id, user_id, query }) => exportPerson(actor, id, user_id, query),
  }),
  route("GET /projects/{id}/users/{user_id}/data/summary", {
    id: "getPersonHoldings",
    summary: "Count what erasing a person would delete",
    access: "admin",
    query: personQuerySchema,
    reply: holdingsSchema,
    handle: ({ actor, id, user_id, query }) => getHoldings(actor, id, user_id, query),
  }),
  route("DELETE /projects/{id}/users/{user_id}/data", {
    id: "erasePerson",
    summary: "Erase what a project holds of a person",
    description:
      "Their own runs are cancelled. If their words are in an unfinished run that is not theirs, the reply is a 409 `in_use`, unless `force` is true.",
    access: "admin",
    query: erasureQuerySchema,
    handle: ({ actor, id, user_id, query }) => erasePerson(actor, id, user_id, query),
  }),
  route("DELETE /executions/{id}", {
    id: "deleteExecution",
    summary: "Delete a run, with the runs below it and its replays",
    description: "One that is still going is cancelled first. A child run is a 422.",
    access: "admin",
    handle: ({ actor, id }) => deleteRun(actor, id),
  }),
  listRoute("GET /projects/{id}/retention", {
    id: "listRetentions",
    summary: "List how long each workflow's runs are kept",
    access: "admin",
    item: retentionSchema,
    order: ({ workflow_id }) => [workflow_id],
    handle: ({ actor, id }) => listRetentions(actor, id),
  }),
  route("PUT /workflows/{id}/retention", {
    id: "setRetention",
    summary: "Set how long a workflow's runs are kept",
    access: "admin",
    body: retentionInputSchema,
    reply: retentionSchema,
    handle: ({ actor, id, body }) => setRetention(actor, id, body),
  }),
];
