// Spending as the API and the pages show it. The browser imports only the types.
import { z } from "zod";

export const capScopeSchema = z.enum([
  "project",
  "each_user",
  "member",
  "external",
  "key",
  "anonymous",
]);
export type CapScope = z.infer<typeof capScopeSchema>;

export const capAmountSchema = z
  .number()
  .min(0)
  .max(1e9)
  .describe("For a calendar month in UTC, in the currency of the connections' prices.");

const capSchema = z
  .object({
    scope: capScopeSchema,
    subject: z.string().nullable().describe("The id of its user, key or embedded workflow."),
    name: z.string(),
    amount: capAmountSchema,
    spent: z.number().describe("For `each_user`, the most that any one user under it has spent."),
  })
  .meta({ id: "SpendingCap" });
export type Cap = z.infer<typeof capSchema>;

export const spendingSchema = z
  .object({
    month: z.string().describe("Such as 2030-01."),
    spent: z.number(),
    caps: z.array(capSchema),
    unpriced: z
      .array(z.string())
      .describe("The connections that have no prices, whose requests count as free."),
  })
  .meta({ id: "Spending" });
export type Spending = z.infer<typeof spendingSchema>;
