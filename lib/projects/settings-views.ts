// Connections, credentials and variables, without secrets. The browser imports only the types.
import { z } from "zod";
import { jsonObject, jsonValue } from "@/lib/core/parse";
import { timestamp } from "@/lib/core/view-schemas";
import { CREDENTIAL_TYPES } from "@/lib/platform/egress/credential-schema";
import { CONNECTION_APIS, CONNECTION_KINDS, STRUCTURED_OUTPUT_MODES } from "./connection-schema";

/** The part of a connection that is not secret. */
const connectionOptionsSchema = z.object({
  kind: z.enum(CONNECTION_KINDS).describe("A project has one default of each."),
  api: z.enum(CONNECTION_APIS),
  base_url: z.string().nullable().describe("Null for the offline planner, as is `model`."),
  model: z.string().nullable(),
  api_key_header: z
    .string()
    .nullable()
    .describe(
      "The header that holds the bare key, such as Azure's `api-key`. Null is the API's usual one.",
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
  cached_input_price_per_million: z.number().nullable().describe("Null is the input price."),
  cache_write_price_per_million: z
    .number()
    .nullable()
    .describe("Null is 1.25 times the input price."),
  requests_per_minute: z.int().nullable().describe("Shared by all processes."),
  max_concurrent: z.int().nullable().describe("Requests open at once, in each process."),
  fallback_llm_config_id: z
    .string()
    .nullable()
    .describe("The connection that takes over after an outage, a stall or spent quota."),
});
export type ConnectionOptions = z.infer<typeof connectionOptionsSchema>;

export const connectionSchema = connectionOptionsSchema
  .extend({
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
  .meta({ id: "Connection" });
export type ConnectionView = z.infer<typeof connectionSchema>;

export const localModelStatusSchema = z
  .object({
    status: z.enum(["missing", "downloading", "ready", "failed"]),
    received_bytes: z.int(),
    total_bytes: z.int().nullable().describe("Null while it is not known."),
    error: z.string().nullable(),
  })
  .meta({ id: "LocalModelStatus", description: "As it is on the machine that answers." });
export type LocalModelStatus = z.infer<typeof localModelStatusSchema>;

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
    read_only: z.boolean().optional(),
    from: z.string().nullable().optional(),
  })
  .meta({
    id: "Credential",
    description: "The optional fields are there for admins only, and for the types that have them.",
  });
export type CredentialView = z.infer<typeof credentialSchema>;

export const variableSchema = z
  .object({
    name: z.string(),
    value: jsonValue,
  })
  .meta({ id: "Variable" });
export type Variable = z.infer<typeof variableSchema>;

export const settingUserSchema = z.object({
  workflow_id: z.string(),
  workflow_name: z.string(),
  published: z.boolean().describe("False if only its draft uses the setting."),
});

export type SettingUser = z.infer<typeof settingUserSchema>;
