import { z } from "zod";
import type { McpTool } from "@/lib/ai/mcp/records";
import type { ConnectionCheck, ConnectionTest } from "@/lib/ai/models/test-connection";
import { jsonObject, jsonValue } from "@/lib/core/parse";
import { timestamp } from "@/lib/core/view-schemas";
import { CREDENTIAL_TYPES, type CredentialView } from "@/lib/platform/egress/credential-schema";
import {
  CONNECTION_APIS,
  STRUCTURED_OUTPUT_MODES,
  type ConnectionView,
} from "@/lib/projects/connection-schema";
import type { Variable } from "@/lib/projects/variables-schema";

const connectionOptionsSchema = z.object({
  api: z.enum(CONNECTION_APIS),
  base_url: z.string().nullable().describe("Null for the offline planner, as is `model`."),
  model: z.string().nullable(),
  api_key_header: z
    .string()
    .nullable()
    .describe(
      "The header that holds the bare key, such as Azure's `api-key`. Null sends a bearer token.",
    ),
  structured_output: z.enum(STRUCTURED_OUTPUT_MODES),
  temperature: z.number().nullable(),
  max_tokens: z.int().nullable(),
  idle_timeout_seconds: z
    .number()
    .nullable()
    .describe("How long the server may stay silent. Null is the default."),
  extra_body: jsonObject.nullable(),
  input_price_per_million: z.number().nullable(),
  output_price_per_million: z.number().nullable(),
});

export const connectionSchema = z
  .object({
    ...connectionOptionsSchema.shape,
    id: z.string(),
    project_id: z.string(),
    name: z.string(),
    default: z.boolean(),
    has_api_key: z.boolean(),
    header_names: z.array(z.string()),
    trusted: z
      .boolean()
      .describe("An instance admin set its address, which may therefore be a private one."),
    created_at: timestamp,
  })
  .meta({ id: "Connection" }) satisfies z.ZodType<ConnectionView>;

const connectionCheckSchema = z
  .object({
    name: z.enum(["tool_call", "tool_result", "structured_output"]),
    status: z
      .enum(["passed", "warning", "failed", "skipped"])
      .describe(
        "A `warning` passed, but only after the server had refused what the connection is set to.",
      ),
    code: z.string().nullable().describe("The error's code, if it failed."),
    message: z.string().nullable(),
    duration_ms: z.number().nullable(),
  })
  .meta({ id: "ConnectionCheck" }) satisfies z.ZodType<ConnectionCheck>;

export const connectionTestSchema = z
  .object({
    ok: z.boolean().describe("No check failed."),
    checks: z.array(connectionCheckSchema),
  })
  .meta({ id: "ConnectionTest" }) satisfies z.ZodType<ConnectionTest>;

export const credentialSchema = z
  .object({
    id: z.string(),
    project_id: z.string(),
    name: z.string(),
    type: z.enum(CREDENTIAL_TYPES),
    origins: z.array(z.string()),
    created_at: timestamp,
    updated_at: timestamp,
    header_name: z.string().optional(),
    token_url: z.string().optional(),
    client_id: z.string().optional(),
    scope: z.string().nullable().optional(),
    audience: z.string().nullable().optional(),
  })
  .meta({
    id: "Credential",
    description: "The optional fields are there for admins only, and for the types that have them.",
  }) satisfies z.ZodType<CredentialView>;

export const variableSchema = z
  .object({
    name: z.string(),
    value: jsonValue,
  })
  .meta({ id: "Variable" }) satisfies z.ZodType<Variable>;

export const mcpToolSchema = z
  .object({ name: z.string(), description: z.string(), input_schema: jsonObject })
  .meta({ id: "OutsideMcpTool" }) satisfies z.ZodType<McpTool>;
