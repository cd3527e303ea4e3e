import { z } from "zod";
import { filterSchema } from "@/lib/files/stored/access";
import { fieldsSchema } from "@/lib/files/stored/upload";
import { fileListItemSchema, fileSchema } from "@/lib/files/stored/views";
import { listOf } from "./lists";
import type { Operation } from "./operation";

export const fileOperations: Operation[] = [
  {
    method: "POST",
    path: "/api/v1/projects/{id}/files",
    id: "uploadFile",
    summary: "Upload a file",
    access: "member",
    otherBodies: { "multipart/form-data": fieldsSchema.extend({ file: z.file() }) },
    status: 201,
    reply: fileSchema,
  },
  {
    method: "GET",
    path: "/api/v1/projects/{id}/files",
    id: "listFiles",
    summary: "List files",
    access: "member",
    query: filterSchema,
    reply: listOf(fileListItemSchema),
  },
  {
    method: "GET",
    path: "/api/v1/files/{id}",
    id: "getFile",
    summary: "Read what is known of a file",
    access: "member",
    reply: fileSchema,
  },
  {
    method: "GET",
    path: "/api/v1/files/{id}/content",
    id: "downloadFile",
    summary: "Download a file",
    access: "member",
    otherReplies: ["*/*"],
  },
  {
    method: "DELETE",
    path: "/api/v1/files/{id}",
    id: "deleteFile",
    summary: "Delete a file",
    access: "member",
    status: 204,
  },
];
