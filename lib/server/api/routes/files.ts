import { z } from "zod";
import { pageSchemaOf } from "@/lib/core/view-schemas";
import { deleteFile, filterSchema, listFiles } from "@/lib/files/stored/access";
import { downloadFile } from "@/lib/files/stored/download";
import { receiveUpload } from "@/lib/files/stored/multipart";
import { describeFile, fieldsSchema, uploadFile } from "@/lib/files/stored/upload";
import { fileListItemSchema, fileSchema } from "@/lib/files/stored/views";
import { route, type Route } from "../route";

export const fileRoutes: Route[] = [
  route("POST /projects/{id}/files", {
    id: "uploadFile",
    summary: "Upload a file",
    access: "member",
    otherBodies: { "multipart/form-data": fieldsSchema.extend({ file: z.file() }) },
    status: 201,
    reply: fileSchema,
    handle: ({ actor, id, request }) => uploadFile(actor, id, () => receiveUpload(request)),
  }),
  route("GET /projects/{id}/files", {
    id: "listFiles",
    summary: "List files",
    access: "member",
    query: filterSchema,
    reply: pageSchemaOf(fileListItemSchema),
    handle: ({ actor, id, query }) => listFiles(actor, id, query),
  }),
  route("GET /files/{id}", {
    id: "getFile",
    summary: "Read what is known of a file",
    access: "member",
    reply: fileSchema,
    handle: ({ actor, id }) => describeFile(actor, id),
  }),
  route("GET /files/{id}/content", {
    id: "downloadFile",
    summary: "Download a file",
    access: "member",
    otherReplies: ["*/*"],
    handle: ({ actor, id }) => downloadFile(actor, id),
  }),
  route("DELETE /files/{id}", {
    id: "deleteFile",
    summary: "Delete a file",
    access: "member",
    handle: ({ actor, id }) => deleteFile(actor, id),
  }),
];
