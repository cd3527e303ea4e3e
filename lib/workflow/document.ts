import { z } from "zod";
import { closedObject, jsonObject } from "@/lib/contract/parse";
import { BUILT_IN_ROOTS } from "./reference";
import { MAX_SLUG_LENGTH, SLUG_PATTERN } from "./slug";

export const WAYS_IN = ["chat", "api", "mcp", "agent", "workflow"] as const;

export type WayIn = (typeof WAYS_IN)[number];

const RESERVED_IDS = [...BUILT_IN_ROOTS, "team", "secrets"];

/** Why a node cannot have this id, or null if it can. */
export function nodeIdFault(id: string): string | null {
  if (!/^[\p{L}\p{N}_-]{1,100}$/u.test(id)) {
    return 'A node id is up to 100 letters, digits, "-" and "_".';
  }
  if (RESERVED_IDS.includes(id)) return `"${id}" is reserved. Give the node another id.`;
  return id.startsWith("__") ? 'Ids that start with "__" are reserved.' : null;
}

export const nodeSchema = closedObject({
  id: z.string(),
  type: z.string(),
  config: jsonObject.nullish(),
  position: closedObject({ x: z.number(), y: z.number() }).optional(),
});

export const edgeSchema = closedObject({
  id: z.string().optional(),
  source: z.string(),
  target: z.string(),
  branch: z.string().nullish(),
});

export const accessSchema = closedObject({ via: z.array(z.enum(WAYS_IN)) });

/** Bounds a run together with all its children. */
export const budgetSchema = closedObject({
  max_tokens: z.int().positive().nullish(),
  max_cost: z.number().positive().nullish(),
});

export type Budget = z.infer<typeof budgetSchema>;

/** The top level. Nodes and edges are checked one by one, so that one fault hides no other. */
export const outlineSchema = closedObject({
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
  access: accessSchema.optional(),
  budget: budgetSchema.nullish(),
  nodes: z.array(z.unknown()),
  edges: z.array(z.unknown()).nullish(),
});

export type DocumentNode = z.infer<typeof nodeSchema>;
export type DocumentEdge = z.infer<typeof edgeSchema>;

/** A document of the right shape. A draft is kept as typed, and need not be one. */
export type WorkflowDocument = Omit<z.infer<typeof outlineSchema>, "nodes" | "edges"> & {
  nodes: DocumentNode[];
  edges?: DocumentEdge[] | null;
};

export function blankDocument(name: string): WorkflowDocument {
  return {
    format: 1,
    name,
    nodes: [
      { id: "start", type: "start" },
      { id: "end", type: "end" },
    ],
    edges: [{ source: "start", target: "end" }],
  };
}
