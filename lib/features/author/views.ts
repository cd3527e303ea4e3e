import { z } from "zod";
import type { Problem } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { closedObject, jsonObject, plainText } from "@/lib/core/parse";
import { FINAL_STATUSES, UNFINISHED_STATUSES } from "@/lib/core/run";
import { problemSchema } from "@/lib/core/view-schemas";
import { LONGEST_REQUEST } from "./wording";

export const authorRequestSchema = closedObject({
  request: plainText(LONGEST_REQUEST).regex(/\S/, "must not be empty"),
});

/** What a request starts from, beside the draft. */
export type Material = {
  /** Names it to the model. */
  title: string;
  text: string;
  /** The runs whose values it quotes. Erasing one erases the author's run too. */
  execution_ids: string[];
};

export type AuthorInput = {
  workflow_id: string;
  request: string;
  material: Material | null;
  draft: JsonObject;
};

export interface AuthorOutput {
  summary: string;
  draft: JsonObject;
  problems: Problem[];
}

const proposalSchema = z
  .object({
    execution_id: z.string().describe("The author's run."),
    request: z.string(),
    status: z.enum([...UNFINISHED_STATUSES, ...FINAL_STATUSES]),
    error: z.string().nullable(),
    calls: z.array(z.string()).describe("The names of the tools that it has called, in order."),
    result: z
      .object({
        summary: z.string().describe("The model's own account."),
        base: jsonObject.describe("The draft as it was when the run began."),
        draft: jsonObject,
        problems: z.array(problemSchema),
      })
      .nullable()
      .describe("Null unless the run has succeeded."),
  })
  .meta({ id: "Proposal" });

export type Proposal = z.infer<typeof proposalSchema>;

export const openProposalSchema = z.object({ proposal: proposalSchema.nullable() });
