import { RequestError, SPENDING_CAP } from "@/lib/core/errors";
import type { NewExecution } from "@/lib/engine/handle";
import { loadCatalog } from "@/lib/projects/catalog";
import { loadCallees } from "@/lib/projects/cost-problems";
import { unpricedConnections } from "@/lib/projects/spending/caps";
import { payerOf } from "@/lib/projects/spending/ledger";
import { reachedCap } from "@/lib/projects/spending/reached-cap";
import type { Runnable } from "./runnable";

/**
 * At a cap, refuses a run that may ask a model, before it has done half of its work. One that asks
 * none costs nothing, and may be the alert. The engine checks each request again.
 */
export async function admitSpending(
  { hasCaps, analysis }: Runnable,
  execution: NewExecution,
): Promise<void> {
  if (!hasCaps) return;
  const payer = payerOf(execution);
  if (payer.payerKind === "anonymous" && (await unpricedConnections(payer.projectId)).length > 0) {
    const message = "This chat is closed to visitors until an admin gives its models their prices.";
    throw new RequestError(402, SPENDING_CAP, message);
  }
  const message = await reachedCap(payer);
  if (!message) return;
  const callees = await loadCallees(analysis, await loadCatalog(execution.projectId));
  if ([analysis, ...callees].some(({ connections }) => connections.size > 0))
    throw new RequestError(402, SPENDING_CAP, message);
}
