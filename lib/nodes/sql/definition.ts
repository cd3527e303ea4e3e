import { z } from "zod";
import { nodeConfig } from "@/lib/core/node-config";
import type { NodeDefinition } from "@/lib/core/node-definition";
import { kind } from "./kind";

export const MOST_ROWS = 100_000;

const CHOOSE = "Choose the credential of a database.";

const config = nodeConfig({
  credential: z
    .string(CHOOSE)
    .min(1, CHOOSE)
    .describe("A credential of type `postgres` or `mysql`."),
  query: z
    .string()
    .regex(/\S/, "Write the query, such as: SELECT * FROM orders")
    .refine((text) => !text.includes("\0"), "must not hold a NUL character")
    .describe("One statement. Its references become bound parameters."),
  max_rows: z
    .int()
    .min(1)
    .max(MOST_ROWS)
    .default(10_000)
    .describe("A query that gives more fails."),
  timeout_seconds: z.number().positive().max(3600).default(30),
});

export type SqlConfig = z.infer<typeof config>;

export const sqlDefinition: NodeDefinition<SqlConfig> = { ...kind, config };
