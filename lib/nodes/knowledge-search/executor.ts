import { collectionsOf, namedCollection } from "@/lib/ai/knowledge/finding/collection-states";
import { searchForRun } from "@/lib/ai/knowledge/finding/run-search";
import type { NodeExecutor } from "@/lib/core/node-context";
import { throughOutage } from "@/lib/platform/db/outage";
import type { KnowledgeSearchConfig } from "./definition";

export const executor: NodeExecutor<KnowledgeSearchConfig> = {
  run: async ({ collections, limit, ...config }, { run, scope, record, checkpoint }) => {
    const query = scope.text(config.query);
    record.input({ query, collections, limit });
    const { passages, warnings } = await checkpoint("knowledge", async () => {
      const all = await throughOutage(() => collectionsOf(run.projectId));
      const named = collections.map((reference) => namedCollection(all, reference));
      const ids = (named.length > 0 ? named : all).map(({ id }) => id);
      return searchForRun(run, ids, query, limit);
    });
    for (const warning of warnings) record.warn(warning);
    return { output: { passages } };
  },
};
