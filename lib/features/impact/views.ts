// What a change would do, as the API and the dialogs show it. Browser-safe.
import { z } from "zod";
import { closedObject } from "@/lib/core/parse";

export const impactQuerySchema = closedObject({
  change: z.enum(["publish", "unpublish", "delete"]).default("publish"),
  version: z.coerce
    .number()
    .pipe(z.int32())
    .optional()
    .describe("With `publish`: this older version instead of the draft."),
}).refine(({ change, version }) => version === undefined || change === "publish", {
  path: ["version"],
  error: "goes only with change=publish",
});

const place = {
  workflow_id: z.string(),
  workflow_name: z.string(),
  node_id: z.string(),
  node_name: z.string().nullable().describe("Null when its builder gave it none."),
};

const agentEffectSchema = z
  .object({
    ...place,
    effect: z.enum(["gains", "loses", "changed"]),
    tool_name: z.string(),
    tool_workflow_id: z.string().describe("The workflow behind the tool. It may be another one."),
    tool_workflow_name: z.string(),
    reason: z.string().nullable().describe("Why it is lost or regained, or what changed in it."),
  })
  .meta({ id: "AgentEffect" });

const breakSchema = z.object({ ...place, message: z.string() }).meta({ id: "BrokenCaller" });

const brokenTestSchema = z
  .object({
    workflow_id: z.string(),
    workflow_name: z.string(),
    test_name: z.string(),
    message: z.string(),
  })
  .meta({ id: "BrokenTest" });

const adviceSchema = z
  .object({
    code: z.enum(["missing_description", "undescribed_parameters", "look_alike"]),
    message: z.string(),
    workflow_id: z.string().nullable().describe("The workflow that it looks like."),
    workflow_name: z.string().nullable(),
    words: z.array(z.string()).describe("The words that the two share, or the parameters."),
  })
  .meta({ id: "Advice" });

export const impactSchema = z
  .object({
    project_id: z.string(),
    blocked: z
      .boolean()
      .describe("The document has problems and cannot be published, so only advice is given."),
    agents: z.array(agentEffectSchema),
    breaks: z.array(breakSchema),
    tests: z.array(brokenTestSchema),
    advice: z.array(adviceSchema),
  })
  .meta({ id: "Impact" });

export type Change = z.infer<typeof impactQuerySchema>["change"];
export type AgentEffect = z.infer<typeof agentEffectSchema>;
export type Break = z.infer<typeof breakSchema>;
export type BrokenTest = z.infer<typeof brokenTestSchema>;
export type Place = Omit<Break, "message">;
export type Advice = z.infer<typeof adviceSchema>;
export type Impact = z.infer<typeof impactSchema>;
