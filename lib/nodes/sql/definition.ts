import { z } from "zod";
import { nodeConfig } from "@/lib/core/node-config";
import type { NodeDefinition } from "@/lib/core/node-definition";
import { kind } from "./kind";

export const MOST_ROWS = 100_000;

const CHOOSE = "Choose the credential of a database.";

const config = nodeConfig({
  credential: z.string(CHOOSE).min(1, CHOOSE),
  query: z
    .string()
    .regex(/\S/, "Write the query, such as: SELECT * FROM orders")
    .refine((text) => !text.includes("\0"), "must not hold a NUL character"),
  max_rows: z.int().min(1).max(MOST_ROWS).default(10_000),
  timeout_seconds: z.number().positive().max(3600).default(30),
});

export type SqlConfig = z.infer<typeof config>;

export const sqlDefinition: NodeDefinition<SqlConfig> = { ...kind, config };
