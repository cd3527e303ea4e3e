// Gaps as the API and their page show them. The browser imports only the types.
import { z } from "zod";
import { SKIP_REASONS } from "@/lib/ai/capabilities/discovery";
import { timestamp } from "@/lib/core/view-schemas";

export const GAP_STATUSES = ["open", "closed", "dismissed"] as const;
export type GapStatus = (typeof GAP_STATUSES)[number];

const questionSchema = z
  .object({
    execution_id: z.string(),
    workflow_id: z.string(),
    question: z.string().describe("What the agent was asked, cut to 2,000 characters."),
    need: z.string(),
    user_name: z.string().nullable().describe("The id, of a user who has no name."),
    asked_at: timestamp,
  })
  .meta({ id: "GapQuestion" });
export type GapQuestion = z.infer<typeof questionSchema>;

const gapWorkflowSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    reason: z
      .enum(SKIP_REASONS)
      .nullable()
      .describe("Why the agent is not offered it. Null if it is."),
    serves: z
      .boolean()
      .describe("It has become available since the last question, which closes the gap."),
  })
  .meta({ id: "GapWorkflow" });
export type GapWorkflow = z.infer<typeof gapWorkflowSchema>;

export const gapSchema = z
  .object({
    id: z.string(),
    need: z
      .string()
      .nullable()
      .describe(
        "Its most common wording. A caller who may read none of its runs gets the words that three people used, or null.",
      ),
    needs: z.array(z.string()).describe("Up to 10 wordings, the most common first."),
    status: z.enum(GAP_STATUSES),
    count: z.int().describe("The runs that reported it."),
    users: z.int().describe("The known users among them."),
    last_asked_at: timestamp,
    workflow_id: z.string().describe("The workflow that was asked last."),
    workflow: gapWorkflowSchema.nullable().describe("The workflow that fits it, if one does."),
    questions: z.array(questionSchema).describe("The latest of those that the caller may read."),
  })
  .meta({ id: "Gap", description: "Like needs for which a Super Agent had no capability." });
export type Gap = z.infer<typeof gapSchema>;
