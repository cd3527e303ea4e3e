import { shortRequest, subjectsOf } from "@/lib/ai/capabilities/request-parts";
import type { Toolbox } from "@/lib/ai/capabilities/toolbox";
import { closeMatches } from "@/lib/ai/knowledge/finding/run-search";
import type { Citation } from "@/lib/core/citation-views";
import { failureOf } from "@/lib/core/errors";
import type { EffectContext } from "@/lib/core/node-context";
import { KNOWLEDGE_TOOL, type KnowledgeSpanData, type VisibleCollection } from "./records";
import { passagesForModel } from "./tool";

/**
 * A model may reach for another tool although a document answers the request in its very words.
 * If its first calls hold no search, such passages come back with their results.
 */
export function withOverlooked(
  toolbox: Toolbox,
  collections: VisibleCollection[],
  request: string,
  given: Map<number, Citation>,
  context: EffectContext,
): Toolbox {
  let hasLooked = false;
  return {
    ...toolbox,
    get tools() {
      return toolbox.tools;
    },
    call: async (calls, turn) => {
      const results = await toolbox.call(calls, turn);
      const isDue = !hasLooked && calls.every(({ name }) => name !== KNOWLEDGE_TOOL);
      hasLooked = true;
      const last = results.at(-1);
      if (!isDue || !last) return results;

      const query = shortRequest(request);
      const ids = collections.map(({ id }) => id);
      const passages = await context
        .checkpoint("knowledge", () =>
          closeMatches(context.run, ids, [query, ...subjectsOf(query)]),
        )
        // Nobody asked for this search, so the run can do without it.
        .catch((error: unknown) => {
          context.record.warn(failureOf(error));
          return [];
        });
      if (passages.length === 0) return results;
      for (const passage of passages) given.set(passage.n, passage);
      const data: KnowledgeSpanData = {
        call_id: null,
        turn,
        query,
        around: null,
        passages,
        error: null,
      };
      const key = `knowledge:${turn}:overlooked`;
      context.record.span({
        key,
        kind: "knowledge",
        name: KNOWLEDGE_TOOL,
        status: "succeeded",
        data,
      });
      const content = `${last.content}\n\nThe documents also speak of the request:\n${passagesForModel(passages)}`;
      return results.with(-1, { value: last.content, ...last, content });
    },
  };
}
