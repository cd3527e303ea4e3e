import { failureOf, StepError } from "@/lib/core/errors";
import type { TokenUsage } from "@/lib/core/model";
import type { Ending } from "@/lib/core/node-context";
import type { Journal } from "../records/journal";
import type { Run } from "../records/run";
import { query } from "../records/store";

/** Sums of prices are not exact, and must not pass a budget that they only reach. */
const ROUNDING = 1e-9;

/**
 * Throws `budget_exceeded` if a budget of this run, or of one above it, is used up or, given what a
 * request has just spent, overdrawn. A run with no budget costs no query.
 */
export async function checkBudget({ budgets, rootId }: Run, justSpent?: TokenUsage): Promise<void> {
  for (const { executionId, workflowName, max_tokens, max_cost } of budgets) {
    const [stored] = await query<{ tokens: number; cost: number }>(
      `SELECT coalesce(sum(input_tokens::float8 + output_tokens), 0) AS tokens, coalesce(sum(cost), 0) AS cost
       FROM usage WHERE root_id = $1 AND $2 = ANY(lineage)`,
      [rootId, executionId],
      "spent",
    );
    const tokens =
      (stored?.tokens ?? 0) + (justSpent?.input_tokens ?? 0) + (justSpent?.output_tokens ?? 0);
    const cost = (stored?.cost ?? 0) + (justSpent?.cost ?? 0);
    const isOver = (spent: number, most: number | null | undefined): boolean =>
      typeof most === "number" && spent > most + (justSpent ? ROUNDING : -ROUNDING);
    const exceeded = (what: string): StepError =>
      new StepError("budget_exceeded", `"${workflowName}" and its child runs have ${what}.`);
    if (isOver(tokens, max_tokens))
      throw exceeded(`used ${tokens} tokens, and its budget.max_tokens is ${max_tokens}`);
    if (isOver(cost, max_cost))
      throw exceeded(`cost ${Number(cost.toPrecision(6))}, and its budget.max_cost is ${max_cost}`);
  }
}

/** Requests that ran side by side did not see each other's spending, so a success is checked once more. */
export async function withinBudget(journal: Journal, ending: Ending): Promise<Ending> {
  if (ending.status !== "succeeded" || journal.run.budgets.length === 0) return ending;
  await journal.write();
  try {
    await checkBudget(journal.run, { input_tokens: 0, output_tokens: 0, cost: null });
    return ending;
  } catch (error) {
    return { status: "failed", output: null, error: { ...failureOf(error), node_id: null } };
  }
}
