import { action, belowAdmin, members, route, type Row } from "./row";

const upload = new FormData();
upload.set("file", new Blob(["Some words."]), "note.txt");
const named = { name: "{fresh}" };
const search = { query: "words" };
const grouped = { groups: ["hr"] };

export const knowledgeRows: Row[] = [
  route("GET /projects/{project}/collections", "builder"),
  route("POST /projects/{project}/collections", "builder", { body: named }),
  route("GET /collections/{collection}", "builder"),
  route("PATCH /collections/{collection}", "builder", { body: named }),
  route("DELETE /collections/{collection}", "builder"),
  route("POST /collections/{collection}/retry", "builder"),
  route("POST /collections/{collection}/search", "member", { body: search }),
  route("POST /collections/{closedCollection}/search", "member", {
    body: search,
    except: { member: 404, "member key": 404 },
  }),
  route("POST /collections/{collection}/documents", "builder", { body: upload }),
  route("GET /collections/{collection}/documents", "builder"),
  route("GET /documents/{document}", "builder"),
  route("GET /documents/{document}/passages", "member"),
  route("GET /documents/{closedDocument}/passages", "member", {
    except: { ...belowAdmin(403), ...members(404) },
  }),
  route("PATCH /documents/{document}", "builder", { body: grouped }),
  route("POST /documents/{document}/retry", "builder"),
  route("DELETE /documents/{document}", "builder"),
  action("createCollectionAction", "builder", ["{project}", named]),
  action("updateCollectionAction", "builder", ["{collection}", named]),
  action("deleteCollectionAction", "builder", ["{collection}"]),
  action("retryCollectionAction", "builder", ["{collection}"]),
  action("updateDocumentAction", "builder", ["{document}", grouped]),
  action("retryDocumentAction", "builder", ["{document}"]),
  action("deleteDocumentAction", "builder", ["{document}"]),
];
