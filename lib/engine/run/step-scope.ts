import { objectOf, own, type Json, type JsonObject } from "@/lib/core/json";
import type { Scope } from "@/lib/core/node-context";
import type { Graph } from "@/lib/core/workflow/graph";
import { outlineOf } from "@/lib/core/workflow/input-outline";
import { createScope } from "@/lib/core/workflow/scope";
import { callbackAddress } from "@/lib/platform/access/callback-address";
import { settings } from "@/lib/platform/settings/settings";
import type { Run } from "../records/run";
import type { NodeInput } from "./walk-graph";

export function scopeFor(run: Run, graph: Graph, given: NodeInput): Scope {
  const { previous, previousIsInput } = given;
  const outputs = { ...given.outputs, ...given.roots };
  const { url, limits } = settings();
  const builtIn: Record<string, () => Json> = {
    input: () => run.input,
    previous: () => previous,
    user: () =>
      run.user && {
        id: run.user.id,
        name: run.user.name,
        email: run.user.email,
        attributes: run.user.attributes,
        groups: run.user.groups ?? [],
      },
    vars: () => run.vars,
    run: () => ({
      id: run.id,
      started_at: new Date(run.startedAt).toISOString(),
      url: `${url}/projects/${run.projectId}/runs/${run.id}`,
      ...callbacksOf(run, graph),
    }),
    trigger: () => {
      const { history: _forAgents, ...details } = run.triggerDetails ?? {};
      return { type: run.trigger, headers: {}, query: {}, ...details };
    },
  };
  const holdsInput = (root: string): boolean =>
    root === "input" || root === graph.start.id || (root === "previous" && previousIsInput);
  return createScope({
    root: (name) => (Object.hasOwn(builtIn, name) ? builtIn[name]?.() : own(outputs, name)),
    schemaOf: (name) => (holdsInput(name) ? outlineOf(graph.inputSchema) : undefined),
    limits,
  });
}

function callbacksOf(run: Run, { byId }: Graph): JsonObject {
  const addresses = [...byId.values()]
    .filter(({ definition, config }) => definition.takesCallback?.(objectOf(config)))
    .map(({ id }) => [id, callbackAddress(run, id)] as const);
  return addresses.length > 0 ? { callbacks: Object.fromEntries(addresses) } : {};
}
