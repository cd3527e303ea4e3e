// Needs the YAML parser and the node definitions, so it is loaded on first use.
import { NODE_KINDS } from "@/components/node-kinds";
import { messageOf } from "@/lib/core/errors";
import { own, textOf, type JsonObject } from "@/lib/core/json";
import type { Limits } from "@/lib/core/limits";
import { configOf, withConfig } from "@/lib/core/workflow/config-keys";
import type { WorkflowDocument } from "@/lib/core/workflow/document";
import { asDocument, readDocument } from "@/lib/core/workflow/read-document";
import { moveBy, offset } from "./arrange";
import { boxAround, boxesOf, clearOf, nodeBox } from "./boxes";
import { asDraft, drawable, drawingFault, edgesOf } from "./drawable";
import { setDocumentKey, type Point } from "./edits";
import { everythingIn, type Selection } from "./insert-node";
import { layOutUnplaced, storeLayout } from "./layout";
import { roleOf } from "./node-facts";
import { addNotes, notesOf } from "./notes";
import { changeNodeIds } from "./renaming";
import { agentsOf } from "./shared-agents";
import { freeName, sameJson } from "./values";

const NO_NODES = "The clipboard holds no nodes. Copy some, or a workflow as JSON or YAML.";

interface Pasted {
  document: WorkflowDocument;
  selection: Selection;
  isStartLeftOut: boolean;
}

/** Throws an error that tells the builder why the text cannot be pasted. */
export function readFragment(text: string, limits: Limits): WorkflowDocument {
  if (!/\bnodes["']?\s*:/.test(text)) throw new Error(NO_NODES);
  let draft: JsonObject;
  try {
    draft = readDocument(text, limits);
  } catch (error) {
    throw new Error(`Nothing was pasted. ${messageOf(error)}`, { cause: error });
  }
  const fragment = drawable(draft);
  if (!fragment) throw new Error(`Nothing was pasted. ${drawingFault(draft)}`);
  const { nodes } = fragment;
  if (nodes.length + notesOf(fragment).length === 0) throw new Error(NO_NODES);
  if (nodes.length > 0 && !nodes.some(({ type }) => own(NODE_KINDS, type))) {
    throw new Error("Nothing was pasted. These are not Switchboard’s nodes.");
  }
  return fragment;
}

/** Adds the fragment at the point, or below it where there is room. Throws past a limit. */
export function paste(
  target: WorkflowDocument,
  fragment: WorkflowDocument,
  at: Point,
  limits: Limits,
): Pasted {
  const isWhole = ["start", "end"].every((role) =>
    fragment.nodes.some((it) => roleOf(it) === role),
  );
  const base = isWhole && isBlank(target) ? { ...target, nodes: [], edges: [] } : target;
  const distinct = withDistinctIds(storeLayout(layOutUnplaced(fragment))(fragment), base);
  const box = boxAround(boxesOf(distinct));
  const spot = clearOf(
    { ...box, ...at },
    base.nodes.map((node) => nodeBox(node)),
  );
  const placed = moveBy(everythingIn(distinct), offset(box, spot))(distinct);
  const document = addNotes(notesOf(placed))(merge(base, placed));
  asDocument(asDraft(document), limits);
  const notes = notesOf(placed).map((_, index) => notesOf(base).length + index);
  return {
    document,
    selection: { ...everythingIn(placed), notes },
    isStartLeftOut: placed.nodes.length < fragment.nodes.length,
  };
}

/** A Start and an End that nobody has set up give way to a whole workflow. */
function isBlank({ nodes }: WorkflowDocument): boolean {
  return nodes.every((node) => roleOf(node) && Object.keys(configOf(node)).length === 0);
}

/** A second Start is left out, and what read it reads the one that is there. */
function withDistinctIds(fragment: WorkflowDocument, target: WorkflowDocument): WorkflowDocument {
  const start = target.nodes.find((node) => roleOf(node) === "start");
  const extra = new Set(start && fragment.nodes.filter((node) => roleOf(node) === "start"));
  const nodes = fragment.nodes.filter((node) => !extra.has(node));
  const ids = new Set(nodes.map(({ id }) => id));
  const edges = edgesOf(fragment).filter((it) => ids.has(it.source) && ids.has(it.target));
  const present = new Set(target.nodes.map(({ id }) => id));
  const taken = [...present, ...fragment.nodes.map(({ id }) => id)];
  const newIds = new Map<string, string>();
  for (const { id } of nodes.filter((node) => present.has(node.id))) {
    const stem = id.replace(/(?<=.)-\d+$/, "").slice(0, 90);
    const free = freeName(stem, [stem, ...taken], "-");
    newIds.set(id, free);
    taken.push(free);
  }
  for (const { id } of extra) newIds.set(id, start?.id ?? id);
  const kept = setDocumentKey("agents", agentsOf(fragment))({ ...fragment, nodes, edges });
  return changeNodeIds(newIds)(kept);
}

/** A shared agent that is there already is used; one that only has the same id gets another. */
function merge(target: WorkflowDocument, fragment: WorkflowDocument): WorkflowDocument {
  const agents = { ...agentsOf(target) };
  const newIds = new Map<string, string>();
  for (const [id, agent] of Object.entries(agentsOf(fragment))) {
    const free = sameJson(own(agents, id), agent) ? id : freeName(id, Object.keys(agents), "-");
    agents[free] = agent;
    if (free !== id) newIds.set(id, free);
  }
  const nodes = fragment.nodes.map((node) => {
    const agentId = newIds.get(textOf(configOf(node).agent_id));
    return agentId ? withConfig(node, { ...configOf(node), agent_id: agentId }) : node;
  });
  const merged = {
    ...target,
    nodes: [...target.nodes, ...nodes],
    edges: [...edgesOf(target), ...edgesOf(fragment)],
  };
  return Object.keys(agents).length > 0 ? setDocumentKey("agents", agents)(merged) : merged;
}
