import { Hono } from "hono";
import { documentSchema } from "@/lib/features/transfer/document-schema";
import { jsonReply } from "./request";

let schemaText: string | undefined;

/** Needs no key: editors fetch it by themselves, and it says nothing of any project. */
export const schemaRoutes = new Hono().get("/api/v1/workflow.schema.json", () =>
  jsonReply((schemaText ??= JSON.stringify(documentSchema())), 200),
);
