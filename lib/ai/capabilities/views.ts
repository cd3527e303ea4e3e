// Capabilities as the API and the pages show them. The browser imports only the types.
import { z } from "zod";
import { jsonObject } from "@/lib/core/parse";
import { SKIP_REASONS } from "./discovery";

const reachSchema = z.enum(["callable", "needs approval", ...SKIP_REASONS]).meta({ id: "Reach" });
export type Reach = z.infer<typeof reachSchema>;

const mappedWorkflowSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    slug: z.string(),
    published_version: z.int().nullable(),
    tags: z.array(z.string()).describe("Of the published version, as are its groups."),
    groups: z.array(z.string()).describe("It is callable only for users in one of these, if any."),
  })
  .meta({ id: "MappedWorkflow" });
export type MappedWorkflow = z.infer<typeof mappedWorkflowSchema>;

const mappedAgentSchema = z
  .object({
    workflow_id: z.string(),
    workflow_name: z.string(),
    node_id: z.string(),
    node_name: z.string().nullable().describe("Null when its builder gave it none."),
    version: z
      .int()
      .nullable()
      .describe("Null for a workflow that is not published, whose draft is then shown."),
    reach: z.array(reachSchema).describe("One for each of the map's workflows, in their order."),
  })
  .meta({ id: "MappedAgent" });
export type MappedAgent = z.infer<typeof mappedAgentSchema>;

export const capabilityMapSchema = z
  .object({
    workflows: z.array(mappedWorkflowSchema),
    agents: z.array(mappedAgentSchema),
  })
  .meta({ id: "CapabilityMap" });
export type CapabilityMap = z.infer<typeof capabilityMapSchema>;

export const capabilityMatchesSchema = z
  .object({
    data: z
      .array(z.object({ slug: z.string(), score: z.number() }))
      .describe("Best first. Ties go by slug."),
    warnings: z.array(z.object({ code: z.string(), message: z.string() })),
  })
  .meta({ id: "CapabilityMatches" });
export type CapabilityMatches = z.infer<typeof capabilityMatchesSchema>;

const toolSpecSchema = z
  .object({
    name: z.string(),
    description: z.string(),
    parameters: jsonObject.describe("JSON Schema for an object."),
  })
  .meta({ id: "ToolSpec" });

export const candidateSchema = z
  .object({
    workflow_id: z.string(),
    workflow_name: z.string(),
    slug: z.string(),
    published: z
      .object({
        version: z.int(),
        snapshot_id: z.string(),
        tool: toolSpecSchema.nullable().describe("Null when the version no longer validates."),
        /** What a caller sends. Null when the version no longer validates. */
        input_schema: jsonObject.nullable(),
        tags: z.array(z.string()),
        groups: z
          .array(z.string())
          .describe("Those that it is kept to. Empty if it is open to all."),
        needs_approval: z
          .boolean()
          .describe("It, or a workflow that it runs, has access.approval."),
        offered_to_agents: z.boolean(),
        open_to_workflows: z.boolean(),
        /** Both look through the workflows that it calls. */
        contains_human_task: z.boolean(),
        contains_orchestrator: z.boolean(),
      })
      .nullable(),
  })
  .meta({
    id: "Capability",
    description: "A workflow, as an agent would be offered it.",
  });
export type Candidate = z.infer<typeof candidateSchema>;
