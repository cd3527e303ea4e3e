import { z } from "zod";
import { groupsSchema, tagsSchema } from "../groups";
import { closedObject, jsonObject } from "../parse";
import { BUILT_IN_ROOTS, TEAM_ROOT } from "./reference";
import { ruleSchema } from "./rule-schema";
import { MAX_SLUG_LENGTH, SLUG_PATTERN } from "./slug";
import { MAX_TRIGGERS } from "./triggers";

export const WAYS_IN = ["chat", "api", "mcp", "agent", "workflow"] as const;

export type WayIn = (typeof WAYS_IN)[number];

const RESERVED_IDS = [...BUILT_IN_ROOTS, TEAM_ROOT, "secrets"];

/** Why a node cannot have this id, or null if it can. */
export function nodeIdFault(id: string): string | null {
  if (!/^[\p{L}\p{N}_-]{1,100}$/u.test(id)) {
    return 'A node id is up to 100 letters, digits, "-" and "_".';
  }
  if (RESERVED_IDS.includes(id)) return `"${id}" is reserved. Give the node another id.`;
  return id.startsWith("__") ? 'Ids that start with "__" are reserved.' : null;
}

export const MAX_EXAMPLES = 50;
export const MAX_EXAMPLE_LENGTH = 2000;

const MAX_ATTEMPTS = 10;
const MAX_BACKOFF_SECONDS = 300;

export const retrySchema = closedObject({
  /** The first included. */
  attempts: z.int().min(1).max(MAX_ATTEMPTS),
  /** The wait before the second attempt. It doubles for each further one. */
  backoff_seconds: z.number().min(0).max(MAX_BACKOFF_SECONDS).default(1),
});

export type Retry = z.infer<typeof retrySchema>;

const MAX_REPEATS = 1000;
const MAX_EVERY_SECONDS = 31 * 24 * 3600;

export const repeatSchema = closedObject({
  /** It reads the node's output under the node's id. A reference alone must be true. */
  until: z.preprocess(
    (until) => (typeof until === "string" ? { left: until, op: "eq", right: true } : until),
    ruleSchema,
  ),
  every_seconds: z.number().min(0).max(MAX_EVERY_SECONDS).default(10),
  /** The first included. */
  max_attempts: z.int().min(1).max(MAX_REPEATS).default(30),
});

export type Repeat = z.infer<typeof repeatSchema>;

const KEY_RULE = 'must be up to 100 letters, digits, "-" and "_"';

const memoryKeys = z.array(
  z.string().regex(/^(?:\*|[\p{L}\p{N}_-]{1,100})$/u, `${KEY_RULE}, or "*"`),
);

/** An entry of `agents`: instructions and a model, for several nodes to share. */
export const agentSchema = closedObject({
  name: z.string().max(200).optional(),
  description: z.string().optional(),
  instructions: z.string().max(100_000).nullish(),
  llm_config_id: z.string().nullish(),
});

export type SharedAgent = z.infer<typeof agentSchema>;

export const nodeSchema = closedObject({
  id: z.string(),
  type: z.string(),
  config: jsonObject.nullish(),
  supervisor_config: jsonObject.nullish(),
  retry: retrySchema.nullish(),
  repeat: repeatSchema.nullish(),
  read_keys: memoryKeys.nullish(),
  write_keys: memoryKeys.nullish(),
  save_as: z
    .string()
    .regex(/^(?!__)[\p{L}\p{N}_-]{1,100}$/u, `${KEY_RULE}, and not start with "__"`)
    .nullish(),
  position: closedObject({ x: z.number(), y: z.number() }).optional(),
});

export const edgeSchema = closedObject({
  id: z.string().optional(),
  source: z.string(),
  target: z.string(),
  branch: z.string().nullish(),
});

export const accessSchema = closedObject({
  via: z.array(z.enum(WAYS_IN)).optional(),
  /** An empty list could be read as everybody or as nobody, so it is refused. */
  groups: groupsSchema.min(1, "must name a group. Leave it out to let everybody in").nullish(),
  /** Every agent's call of it waits for a person to approve. */
  approval: z.boolean().nullish(),
});

/** Bounds a run together with all its children. */
export const budgetSchema = closedObject({
  max_tokens: z.int().positive().nullish(),
  max_cost: z.number().positive().nullish(),
});

export type Budget = z.infer<typeof budgetSchema>;

/** The top level. Nodes, edges and triggers are checked one by one, so that one fault hides no other. */
export const outlineSchema = closedObject({
  /** For editors. It is kept, and never fetched. */
  $schema: z.string().optional(),
  format: z.literal(1).optional(),
  name: z.string().trim().min(1).max(200),
  slug: z
    .string()
    .regex(
      SLUG_PATTERN,
      `must be up to ${MAX_SLUG_LENGTH} ASCII letters, digits, "-", "_" and ".", and not start with "."`,
    )
    .optional(),
  description: z.string().nullish(),
  /** Sample requests, by which a Super Agent finds it among many. */
  examples: z.array(z.string().max(MAX_EXAMPLE_LENGTH)).max(MAX_EXAMPLES).nullish(),
  tags: tagsSchema.nullish(),
  access: accessSchema.optional(),
  /** An agent may call it again and again with the same arguments, as when it polls. */
  repeatable: z.boolean().nullish(),
  budget: budgetSchema.nullish(),
  agents: z.record(z.string(), agentSchema).nullish(),
  triggers: z.array(z.unknown()).max(MAX_TRIGGERS).nullish(),
  /** Sticky notes. Only the canvas reads them, so nothing in them is a problem. */
  notes: z.unknown().optional(),
  nodes: z.array(z.unknown()),
  edges: z.array(z.unknown()).nullish(),
  /** Checked apart from the rest, as a fault in them stops no run. */
  tests: z.unknown().optional(),
  /** Written by an import from a service, so that the next one finds it and keeps a builder's edits. */
  imported: closedObject({
    from: z.string(),
    operation: z.string(),
    writes: z.boolean().optional(),
    digests: z.record(z.string(), z.string()),
  }).nullish(),
});

export type DocumentNode = z.input<typeof nodeSchema>;
export type DocumentEdge = z.infer<typeof edgeSchema>;

/** A document of the right shape. A draft is kept as typed, and need not be one. */
export type WorkflowDocument = Omit<z.infer<typeof outlineSchema>, "nodes" | "edges"> & {
  nodes: DocumentNode[];
  edges?: DocumentEdge[] | null;
};
