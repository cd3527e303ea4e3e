import { z } from "zod";
import {
  listPassages,
  rangeSchema,
  searchCollection,
  searchSchema,
} from "@/lib/ai/knowledge/finding/requests";
import {
  collectionChangeSchema,
  createCollection,
  deleteCollection,
  getCollection,
  listCollections,
  newCollectionSchema,
  updateCollection,
} from "@/lib/ai/knowledge/store/collections";
import {
  addDocument,
  deleteDocument,
  documentChangeSchema,
  documentFilterSchema,
  getDocument,
  listDocuments,
  retryCollection,
  retryDocument,
  updateDocument,
} from "@/lib/ai/knowledge/store/documents";
import {
  addedDocumentSchema,
  collectionSchema,
  documentSchema,
  findingsSchema,
  passageListSchema,
} from "@/lib/ai/knowledge/views";
import { pageSchemaOf } from "@/lib/core/view-schemas";
import { receiveUpload } from "@/lib/files/stored/multipart";
import { listRoute, route, type Route } from "../route";
import { deletion, isForced } from "./deletion";

const uploadSchema = z.object({
  file: z.file(),
  path: z.string().optional().describe("The file's name, unless it is given."),
  url: z.string().optional().describe("Where the original is, for citations to link to."),
  groups: z.string().optional().describe("A JSON list, or names between commas."),
});

export const knowledgeRoutes: Route[] = [
  listRoute("GET /projects/{id}/collections", {
    id: "listCollections",
    summary: "List collections",
    access: "builder",
    item: collectionSchema,
    order: ({ name }) => [name],
    handle: ({ actor, id }) => listCollections(actor, id),
  }),
  route("POST /projects/{id}/collections", {
    id: "createCollection",
    summary: "Create a collection",
    access: "builder",
    body: newCollectionSchema,
    status: 201,
    reply: collectionSchema,
    handle: ({ actor, id, body }) => createCollection(actor, id, body),
  }),
  route("GET /collections/{id}", {
    id: "getCollection",
    summary: "Read a collection, and how far its indexing is",
    access: "builder",
    reply: collectionSchema,
    handle: ({ actor, id }) => getCollection(actor, id),
  }),
  route("PATCH /collections/{id}", {
    id: "updateCollection",
    summary: "Change a collection",
    access: "builder",
    body: collectionChangeSchema,
    reply: collectionSchema,
    handle: ({ actor, id, body }) => updateCollection(actor, id, body),
  }),
  route("DELETE /collections/{id}", {
    id: "deleteCollection",
    summary: "Delete a collection with its documents",
    access: "builder",
    ...deletion,
    handle: ({ actor, id, query }) => deleteCollection(actor, id, isForced(query)),
  }),
  route("POST /collections/{id}/search", {
    id: "searchCollection",
    summary: "Search a collection",
    description: "It finds what is open to the caller's groups, or to the `user_groups` given.",
    access: "member",
    body: searchSchema,
    reply: findingsSchema,
    handle: ({ actor, id, body }) => searchCollection(actor, id, body),
  }),
  route("POST /collections/{id}/retry", {
    id: "retryCollection",
    summary: "Index again all that has failed",
    access: "builder",
    reply: collectionSchema,
    handle: ({ actor, id }) => retryCollection(actor, id),
  }),
  route("POST /collections/{id}/documents", {
    id: "addDocument",
    summary: "Add a document, or replace the one at its path",
    description: "A replacement keeps the `url` and the `groups` that it does not give.",
    access: "builder",
    otherBodies: { "multipart/form-data": uploadSchema },
    status: 201,
    reply: addedDocumentSchema,
    handle: ({ actor, id, request }) => addDocument(actor, id, () => receiveUpload(request)),
  }),
  route("GET /collections/{id}/documents", {
    id: "listDocuments",
    summary: "List a collection's documents",
    access: "builder",
    query: documentFilterSchema,
    reply: pageSchemaOf(documentSchema),
    handle: ({ actor, id, query }) => listDocuments(actor, id, query),
  }),
  route("GET /documents/{id}", {
    id: "getDocument",
    summary: "Read what is known of a document",
    access: "builder",
    reply: documentSchema,
    handle: ({ actor, id }) => getDocument(actor, id),
  }),
  route("GET /documents/{id}/passages", {
    id: "listPassages",
    summary: "Read a document as it was cut",
    access: "member",
    query: rangeSchema,
    reply: passageListSchema,
    handle: ({ actor, id, query }) => listPassages(actor, id, query),
  }),
  route("PATCH /documents/{id}", {
    id: "updateDocument",
    summary: "Change a document's address or groups",
    access: "builder",
    body: documentChangeSchema,
    reply: documentSchema,
    handle: ({ actor, id, body }) => updateDocument(actor, id, body),
  }),
  route("POST /documents/{id}/retry", {
    id: "retryDocument",
    summary: "Index a document again",
    access: "builder",
    reply: documentSchema,
    handle: ({ actor, id }) => retryDocument(actor, id),
  }),
  route("DELETE /documents/{id}", {
    id: "deleteDocument",
    summary: "Delete a document",
    access: "builder",
    handle: ({ actor, id }) => deleteDocument(actor, id),
  }),
];
