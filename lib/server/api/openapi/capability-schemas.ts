import { z } from "zod";
import { SKIP_REASONS, type Candidate } from "@/lib/ai/capabilities/discovery";
import type { CapabilityMap, MappedAgent, MappedWorkflow } from "@/lib/ai/capabilities/map-view";
import type { ToolSpec } from "@/lib/core/model";
import { jsonObject } from "@/lib/core/parse";

const reachSchema = z.enum(["callable", "needs approval", ...SKIP_REASONS]).meta({ id: "Reach" });

const mappedWorkflowSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    slug: z.string(),
    published_version: z.int().nullable(),
  })
  .meta({ id: "MappedWorkflow" }) satisfies z.ZodType<MappedWorkflow>;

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
  .meta({ id: "MappedAgent" }) satisfies z.ZodType<MappedAgent>;

export const capabilityMapSchema = z
  .object({
    workflows: z.array(mappedWorkflowSchema),
    agents: z.array(mappedAgentSchema),
  })
  .meta({ id: "CapabilityMap" }) satisfies z.ZodType<CapabilityMap>;

const toolSpecSchema = z
  .object({
    name: z.string(),
    description: z.string(),
    parameters: jsonObject.describe("JSON Schema for an object."),
  })
  .meta({ id: "ToolSpec" }) satisfies z.ZodType<ToolSpec>;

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
        input_schema: jsonObject.nullable(),
        offered_to_agents: z.boolean(),
        open_to_workflows: z.boolean(),
        contains_human_task: z.boolean(),
        contains_orchestrator: z.boolean(),
      })
      .nullable(),
  })
  .meta({
    id: "Capability",
    description: "A workflow, as an agent would be offered it.",
  }) satisfies z.ZodType<Candidate>;
