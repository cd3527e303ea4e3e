import { calledBy } from "@/lib/ai/capabilities/candidates";
import { isOpenTo } from "@/lib/core/groups";
import { objectOf, type Json } from "@/lib/core/json";
import { ANY } from "@/lib/core/shape";
import type { Link } from "@/lib/core/workflow/analyze";
import { referenceFields } from "@/lib/core/workflow/config-fields";
import type { Graph, GraphNode } from "@/lib/core/workflow/graph";
import { parseField, type Expression } from "@/lib/core/workflow/reference";
import { OutputSearch } from "./output-search";
import { nameOf, placeOf, publishedIn, type Comparison } from "./project-state";
import { newInputFaults } from "./sent-input";
import type { Break } from "./views";

interface Fault {
  node: GraphNode;
  message: string;
}

const MOST_FAULTS_NAMED = 5;

/** What the change newly breaks in published workflows. What is broken already is left out. */
export function brokenCallers(comparison: Comparison): Break[] {
  const reaching = workflowsReaching(comparison);
  return comparison.after.catalog.workflows.flatMap(({ id }) => {
    const snapshot = publishedIn(comparison.after, id);
    if (!reaching.has(id) || !snapshot?.graph) return [];
    const { graph, links } = snapshot;
    const faults = links
      .flatMap((link) => callFaults(comparison, id, graph, link))
      .concat(readFaults(comparison, graph, reaching));
    const distinct = new Map(faults.map((fault) => [`${fault.node.id} ${fault.message}`, fault]));
    return [...distinct.values()].map(({ node, message }) => ({
      ...placeOf(id, snapshot, node),
      message,
    }));
  });
}

/** Those that change and those that call them, however indirectly: an output may be handed on. */
function workflowsReaching({
  changed,
  before: { catalog },
  after: { offer },
}: Comparison): Set<string> {
  const callers = new Map(catalog.workflows.map(({ id }) => [id, [] as string[]]));
  for (const { id } of catalog.workflows) {
    for (const target of calledBy(offer.linksOf(id)))
      callers.get(catalog.workflowsByKey.get(target)?.id ?? "")?.push(id);
  }
  // The set grows while it is walked.
  const reaching = new Set(changed);
  for (const id of reaching) for (const caller of callers.get(id) ?? []) reaching.add(caller);
  return reaching;
}

function callFaults(comparison: Comparison, callerId: string, graph: Graph, link: Link): Fault[] {
  const { before, changed } = comparison;
  const node = graph.byId.get(link.node_id ?? "");
  const [target = ""] = calledBy([link]);
  const workflowId = before.catalog.workflowsByKey.get(target)?.id ?? "";
  if (!node || !changed.has(workflowId)) return [];
  const message = callFault(comparison, { callerId, workflowId }, graph, node, link);
  return message ? [{ node, message }] : [];
}

function callFault(
  { before, after }: Comparison,
  { callerId, workflowId }: { callerId: string; workflowId: string },
  graph: Graph,
  node: GraphNode,
  { runs, sends }: Link,
): string | null {
  const [old, next] = [publishedIn(before, workflowId), publishedIn(after, workflowId)];
  const name = old?.name ?? before.catalog.workflowsByKey.get(workflowId)?.name;
  const use = runs ? `It calls "${name}"` : `It has "${name}" as a tool`;
  if (!after.catalog.workflowsByKey.has(workflowId)) return `${use}, which would no longer exist.`;
  if (!next) return old ? `${use}, which would no longer be published.` : null;
  const wayIn = runs ? "workflow" : "agent";
  if (!next.waysIn.includes(wayIn))
    return old?.waysIn.includes(wayIn)
      ? `${use}, whose access.via would leave out ${wayIn}.`
      : null;
  if (runs && old && shutsOut(publishedIn(before, callerId)?.groups ?? [], old.groups, next.groups))
    return `${use}, whose access.groups would leave out some who may run this workflow.`;
  const sent = sends?.(objectOf(node.config)) ?? ANY;
  const faults = next.graph ? newInputFaults(sent, graph, old?.graph ?? null, next.graph) : [];
  if (faults.length === 0) return null;
  return `What it sends to "${name}" no longer fits: ${faults.slice(0, MOST_FAULTS_NAMED).join(" ")}`;
}

/** Whether a user of the caller, who could run the callee before, no longer could. */
function shutsOut(caller: string[], old: string[], next: string[]): boolean {
  const users = [[], ...[...caller, ...old].map((group) => [group])].map((groups) => ({ groups }));
  return users.some((it) => isOpenTo(caller, it) && isOpenTo(old, it) && !isOpenTo(next, it));
}

/** Each is put down to the node that makes the call, and names the node that reads. */
function readFaults({ before, after }: Comparison, graph: Graph, reaching: Set<string>): Fault[] {
  const isReaching = (key: string): boolean =>
    reaching.has(before.catalog.workflowsByKey.get(key)?.id ?? "");
  return [...graph.byId.values()].flatMap((reader) =>
    expressionsOf(reader).flatMap((expression) => {
      const search = new OutputSearch(after);
      if (search.mayFind(graph, reader, expression)) return [];
      const call = search.calls.find((it) => it.graph === graph && isReaching(it.target));
      if (!call || !new OutputSearch(before).mayFind(graph, reader, expression)) return [];
      const written = expression.flatMap((it) => ("root" in it ? it.text : [])).join(" ?? ");
      const callee = publishedIn(after, call.target)?.name;
      const message = `"${nameOf(reader) ?? reader.id}" reads ${written}, which "${callee}" would no longer give.`;
      return [{ node: call.node, message }];
    }),
  );
}

function expressionsOf({ config, definition }: GraphNode): Expression[] {
  return referenceFields(config as Json, definition)
    .filter(({ text }) => text.trim() !== "")
    .flatMap(({ text, bare }) => parseField(text, bare))
    .filter((part) => typeof part !== "string");
}
