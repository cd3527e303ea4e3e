import type { Problem } from "@/lib/core/errors";
import type { Analysis } from "@/lib/core/workflow/analyze";
import { settings } from "@/lib/platform/settings/settings";
import type { Catalog } from "./catalog";
import { loadSnapshots } from "./snapshots";

/** A `max_cost` holds nothing back where a connection has no prices. `callees` spend from it too. */
export function costProblems(analysis: Analysis, callees: Analysis[], catalog: Catalog): Problem[] {
  if (!analysis.budget?.max_cost) return [];
  const asked = [analysis, ...callees].flatMap(({ connections }) => [...connections]);
  const unpriced = new Set(asked.flatMap((reference) => catalog.unpriced.get(reference) ?? []));
  const causes = [...unpriced].map((name) => `The connection "${name}" has no prices. Enter them`);
  if (asked.includes(null) && catalog.connectionKeys.size === 0 && settings().openai) {
    causes.push("The OPENAI_ variables give no prices. Add a connection that has them");
  }
  return causes.map((cause) => ({
    code: "cost_unknown",
    message: `The cost limit cannot be counted. ${cause} under Settings → Models, or limit tokens instead.`,
    node_id: null,
    path: "budget.max_cost",
  }));
}

/** The published workflows that a document names to call, however indirectly. */
export async function loadCallees(analysis: Analysis, catalog: Catalog): Promise<Analysis[]> {
  const found = new Map<string, Analysis>();
  for (let callers = [analysis]; callers.length > 0;) {
    const ids = callers
      .flatMap(({ links }) => links.filter(({ kind, weak }) => kind === "workflow" && !weak))
      .flatMap(({ target }) => catalog.workflowsByKey.get(target)?.snapshotId ?? []);
    const snapshots = await loadSnapshots(ids.filter((id) => !found.has(id)));
    for (const [id, snapshot] of snapshots) found.set(id, snapshot);
    callers = [...snapshots.values()];
  }
  return [...found.values()];
}
