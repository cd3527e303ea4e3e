// Collections and their documents as the API and the pages show them. The browser imports only the types.
import { z } from "zod";
import { passageSchema } from "@/lib/core/citation-views";
import { timestamp, warningSchema } from "@/lib/core/view-schemas";

export const DOCUMENT_STATUSES = ["ready", "indexing", "failed"] as const;

const groups = z.array(z.string()).describe("Only these may find it. With none, all may.");

export const collectionSchema = z
  .object({
    id: z.string(),
    project_id: z.string(),
    name: z.string(),
    description: z.string(),
    groups,
    documents: z.object({ ready: z.int(), indexing: z.int(), failed: z.int() }),
    passages: z.int(),
    vectors_error: z
      .string()
      .nullable()
      .describe("Why some documents are found by their words alone. It is tried again by itself."),
    created_at: timestamp,
  })
  .meta({ id: "Collection" });
export type CollectionView = z.infer<typeof collectionSchema>;

export const documentSchema = z
  .object({
    id: z.string(),
    collection_id: z.string(),
    path: z.string(),
    url: z.string().nullable(),
    groups,
    sha256: z.string(),
    size: z.int(),
    status: z
      .enum(DOCUMENT_STATUSES)
      .describe("While its vectors are made it is `indexing`, and is found by its words."),
    error: warningSchema.nullable(),
    warnings: z.array(warningSchema),
    pages: z.int().nullable(),
    passages: z.int(),
    updated_at: timestamp,
  })
  .meta({ id: "KnowledgeDocument" });
export type DocumentView = z.infer<typeof documentSchema>;

export const addedDocumentSchema = documentSchema
  .extend({ change: z.enum(["added", "replaced", "unchanged"]).describe("Of its bytes.") })
  .meta({ id: "AddedDocument" });
export type AddedDocument = z.infer<typeof addedDocumentSchema>;

export const passageListSchema = z
  .object({ data: z.array(passageSchema), total: z.int().describe("Of the whole document.") })
  .meta({ id: "PassageList" });
export type PassageList = z.infer<typeof passageListSchema>;

const hitSchema = passageSchema.extend({ score: z.number() }).meta({ id: "Hit" });
export type Hit = z.infer<typeof hitSchema>;

export const findingsSchema = z
  .object({ data: z.array(hitSchema).describe("Best first."), warnings: z.array(warningSchema) })
  .meta({ id: "Findings" });
export type Findings = z.infer<typeof findingsSchema>;
