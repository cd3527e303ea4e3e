import type { Model, ModelChoice } from "@/lib/core/model";
import { addSpending, payerOf } from "@/lib/projects/spending/ledger";
import { checkCaps } from "@/lib/projects/spending/reached-cap";
import { openModel } from "./open-model";

/** For requests outside any run. They count as the project's spending, and stop at its cap. */
export async function openMeteredModel(projectId: string, choice: ModelChoice): Promise<Model> {
  const model = await openModel(projectId, choice);
  const payer = payerOf({ projectId });
  return {
    async complete(request, options) {
      await checkCaps(payer);
      const reply = await model.complete(request, options);
      if (reply.usage.cost) await addSpending(payer, reply.usage.cost);
      return reply;
    },
  };
}
