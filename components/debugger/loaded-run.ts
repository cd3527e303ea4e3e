import { isJsonObject, type JsonObject } from "@/lib/contract/json";
import { isFinal } from "@/lib/contract/run";
import type { ExecutionDetail } from "@/lib/executions/views";

/** The names that builders gave their nodes, by node id. */
export type NodeNames = Record<string, string>;

export interface LoadedRun {
  run: ExecutionDetail;
  names: NodeNames;
  /** When it was read: the end of the waterfall while the run goes on. */
  readAt: number;
  /** Nothing more will change. A run that was seen to end is read once more first. */
  settled: boolean;
}

export function loadedRun(run: ExecutionDetail, names: NodeNames, earlier?: LoadedRun): LoadedRun {
  const settled = isFinal(run.status) && isFinal((earlier?.run ?? run).status);
  return { run, names, readAt: Date.now(), settled };
}

export function nodeNames(document: JsonObject): NodeNames {
  const nodes = Array.isArray(document.nodes) ? document.nodes.filter(isJsonObject) : [];
  return Object.fromEntries(
    nodes.flatMap(({ id, config }) => {
      const name = isJsonObject(config) ? config.name : null;
      return typeof name === "string" && name.trim() ? [[id, name]] : [];
    }),
  );
}
