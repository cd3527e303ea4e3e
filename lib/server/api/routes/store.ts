import { pageSchemaOf } from "@/lib/core/view-schemas";
import { deleteEntry, filterSchema, getEntry, listEntries, setEntry } from "@/lib/projects/store";
import { storeEntrySchema, storeValueSchema } from "@/lib/projects/store-schema";
import { route, type Route } from "../route";

export const storeRoutes: Route[] = [
  route("GET /projects/{id}/store", {
    id: "listStoreEntries",
    summary: "List the keys of a project's store",
    access: "builder",
    query: filterSchema,
    reply: pageSchemaOf(storeEntrySchema),
    handle: ({ actor, id, query }) => listEntries(actor, id, query),
  }),
  route("GET /projects/{id}/store/{key}", {
    id: "getStoreEntry",
    summary: "Read a key",
    access: "builder",
    reply: storeEntrySchema,
    handle: ({ actor, id, key }) => getEntry(actor, id, key),
  }),
  route("PUT /projects/{id}/store/{key}", {
    id: "setStoreEntry",
    summary: "Set the value of a key",
    access: "builder",
    body: storeValueSchema,
    reply: storeEntrySchema,
    handle: ({ actor, id, key, body }) => setEntry(actor, id, key, body),
  }),
  route("DELETE /projects/{id}/store/{key}", {
    id: "deleteStoreEntry",
    summary: "Delete a key, and forget the items that were seen under it",
    access: "builder",
    handle: ({ actor, id, key }) => deleteEntry(actor, id, key),
  }),
];
