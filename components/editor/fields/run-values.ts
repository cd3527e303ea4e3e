import type { ExecutionDetail } from "@/lib/core/execution-views";
import { groupBy } from "@/lib/core/group-by";
import { own, type Json } from "@/lib/core/json";
import { memoized } from "@/lib/core/memoized";
import type { Stubs } from "@/lib/core/run";
import type { DocumentEdge } from "@/lib/core/workflow/document";
import type { Variable } from "@/lib/projects/settings-views";
import { hasOutput, stepOf } from "../pins/last-run";

interface ValueSources {
  run: ExecutionDetail | undefined;
  pins: Stubs;
  variables: Variable[];
  edges: DocumentEdge[];
  nodeId: string;
}

/** The value of a root of references, or undefined if it is not known. */
export type RootValues = (root: string) => Json | undefined;

/** What a node's references read: a pinned output where there is one, and else the last run. */
export function rootValues({ run, pins, variables, edges, nodeId }: ValueSources): RootValues {
  function outputOf(id: string): Json | undefined {
    const step = stepOf(run, id);
    const pin = own(pins, id);
    if (pin) return pin.output;
    return hasOutput(step) ? step.output : undefined;
  }

  function previous(): Json | undefined {
    const incoming = byTarget(edges).get(nodeId) ?? [];
    const given = [...new Set(incoming.map(({ source }) => source))].flatMap(
      (id): [string, Json][] => {
        const output = outputOf(id);
        return output === undefined ? [] : [[id, output]];
      },
    );
    return given.length > 1 ? Object.fromEntries(given) : given[0]?.[1];
  }

  const builtIn: Record<string, () => Json | undefined> = {
    input: () => run?.input,
    previous,
    vars: () => Object.fromEntries(variables.map(({ name, value }) => [name, value])),
    user: () => run && { id: run.user_id, name: run.user_name },
    run: () => run && { id: run.id, started_at: run.started_at },
    trigger: () => run && { type: run.trigger },
  };
  return (root) => (Object.hasOwn(builtIn, root) ? builtIn[root]?.() : outputOf(root));
}

/** Roots of which the editor knows some keys only. */
export const PARTLY_KNOWN = ["user", "run", "trigger"];

/** Made once for a list of edges, which typing in a field leaves as it is. */
const byTarget = memoized((edges: DocumentEdge[]) => groupBy(edges, ({ target }) => target));

/** One short line, at a cost that does not grow with the value. */
export function glimpse(value: Json, room = 80): string {
  if (typeof value === "string")
    return JSON.stringify(value.length > room ? `${value.slice(0, Math.max(room, 0))}…` : value);
  if (typeof value !== "object" || value === null) return String(value);
  const isList = Array.isArray(value);
  let text = "";
  for (const key of isList ? value.keys() : Object.keys(value)) {
    if (text) text += ", ";
    if (text.length >= room) return isList ? `[${text}…]` : `{ ${text}… }`;
    if (!isList) text += `${String(key).slice(0, 60)}: `;
    text += glimpse((value as Record<string, Json>)[key] ?? null, room - text.length - 2);
  }
  return isList ? `[${text}]` : `{${text && ` ${text} `}}`;
}
