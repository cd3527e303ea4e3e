// The ways to call a published workflow, as the API and the pages show them. Browser-safe.
import { z } from "zod";

const snippetSchema = z.object({
  id: z.enum(["curl", "javascript", "python", "openai", "mcp", "command"]),
  label: z.string(),
  /** What to do with it. */
  note: z.string(),
  code: z.string(),
});

export const snippetsSchema = z.object({
  snippets: z.array(snippetSchema),
  /** What a caller must know before any of them works. */
  cautions: z.array(z.string()),
  can_make_keys: z.boolean(),
});

export type Snippet = z.infer<typeof snippetSchema>;
export type Snippets = z.infer<typeof snippetsSchema>;
