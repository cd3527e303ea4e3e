import { z } from "zod";

export const passageSchema = z.object({
  document_id: z.string(),
  path: z.string(),
  url: z.string().nullable().describe("Where the document's original is."),
  position: z.int().describe("Its place among the document's passages, from 0."),
  page: z.int().nullable().describe("From 1. Null for a format that has no fixed pages."),
  heading: z.string().nullable().describe("The nearest above it."),
  text: z.string(),
  scanned: z.boolean().describe("A model read it from a picture."),
});
export type Passage = z.infer<typeof passageSchema>;

export const citationSchema = z
  .object({ n: z.int().describe("The number in its mark, as in `[1]`."), ...passageSchema.shape })
  .meta({ id: "Citation" });
export type Citation = z.infer<typeof citationSchema>;
