import { kindOf } from "@/components/node-kinds";
import { ERROR_BRANCH } from "@/lib/core/node-definition";
import type { DocumentEdge, DocumentNode, WorkflowDocument } from "@/lib/core/workflow/document";
import { clearOf, nodeBox } from "./boxes";
import { reachable } from "./connections";
import { edgesOf } from "./drawable";
import { addEdge, addWorker, edgeKey, makeEdge, moveNodes, type Edit, type Point } from "./edits";
import { positionOf } from "./layout";
import { COLUMN_GAP, NODE_WIDTH, nodeHeight, TEAM_DROP, WORKER_GAP } from "./measures";
import { givesOutput, outletOf, outletsOf, roleOf } from "./node-facts";
import { notesOf } from "./notes";
import { chainOfCommand, managersOf, teamOf, withTeams } from "./teams";
import { freeName } from "./values";

const COLUMN = NODE_WIDTH + COLUMN_GAP;
const BRANCH_SPREAD = 144;

/** The ids of nodes, the keys of edges, and the places of notes. */
export interface Selection {
  nodes: readonly string[];
  edges: readonly string[];
  notes?: readonly number[];
}

/** How many nodes and notes it holds. */
export function sizeOf({ nodes, notes = [] }: Selection): number {
  return nodes.length + notes.length;
}

export function everythingIn(document: WorkflowDocument): Selection {
  const notes = notesOf(document).map((_, index) => index);
  return { nodes: document.nodes.map(({ id }) => id), edges: [], notes };
}

/** Where the builder asked for a node. With nothing in it, the selection decides. */
export interface Placement {
  at?: Point;
  /** The key of the edge that it goes into. */
  edge?: string;
  from?: Pick<DocumentEdge, "source" | "branch">;
  to?: string;
  manager?: string;
}

/** Where a new node goes: what leads into it, what it leads to, and the edges that it replaces. */
interface Slot {
  from: Pick<DocumentEdge, "source" | "branch">[];
  to: string[];
  replaces: DocumentEdge[];
}

export function newNode(document: WorkflowDocument, type: string): DocumentNode {
  const { idBase, initialConfig } = kindOf(type);
  const taken = document.nodes.map(({ id }) => id);
  const node = { id: freeName(idBase, taken, "-"), type };
  return initialConfig ? { ...node, config: initialConfig } : node;
}

function placeNode(node: DocumentNode, at: Point): Edit {
  const position = { x: Math.round(at.x), y: Math.round(at.y) };
  return (document) => ({ ...document, nodes: [...document.nodes, { ...node, position }] });
}

/** Adds the node at the point, joined to the node whose connection was dropped there. */
export function dropNode(node: DocumentNode, at: Point, { from, to, manager }: Placement): Edit {
  const edits = [placeNode(node, at)];
  if (from) edits.push(addEdge(makeEdge(from.source, node.id, from.branch)));
  if (to) edits.push(...waysOn(node).map((branch) => addEdge(makeEdge(node.id, to, branch))));
  if (manager) edits.push(addWorker({ manager, worker: node.id }));
  return (document) => edits.reduce((edited, edit) => edit(edited), document);
}

/** Adds the node wired in: into the selected edge, after the selected node, or else before End. */
export function insertNode(node: DocumentNode, selection: Selection): Edit {
  return (document) => {
    const slot = findSlot(document, node, selection);
    const added = [
      ...slot.from.map(({ source, branch }) => makeEdge(source, node.id, branch)),
      ...waysOn(node).flatMap((branch) => slot.to.map((to) => makeEdge(node.id, to, branch))),
    ];
    const kept = edgesOf(document).filter((edge) => !slot.replaces.includes(edge));
    const spot = spotFor(document, slot);
    const opened = makeRoom(slot.to, spot.x + COLUMN)(document);
    return placeNode(
      node,
      clearSpot(opened, node, spot),
    )({ ...opened, edges: [...kept, ...added] });
  };
}

/** A rejection must not carry on as an approval does, unless the builder says so. */
function waysOn(node: DocumentNode): (string | null)[] {
  const { defaultBranch } = kindOf(node.type);
  return defaultBranch ? [defaultBranch] : outletsOf(node);
}

/** Adds the node to a Supervisor's team, beside the worker that is furthest right. */
export function insertWorker(node: DocumentNode, manager: DocumentNode): Edit {
  return (document) => {
    const members = withTeams(document, teamOf(manager));
    const workers = document.nodes.filter(({ id }) => members.has(id));
    const lefts = workers.map((it) => positionOf(it).x);
    const sibling = workers.findLast(({ id }) => teamOf(manager).includes(id));
    const { x, y } = positionOf(document.nodes.find(({ id }) => id === manager.id) ?? manager);
    const spot = {
      x: lefts.length > 0 ? Math.max(...lefts) + NODE_WIDTH + WORKER_GAP : x,
      y: sibling ? positionOf(sibling).y : y + nodeHeight(manager) + TEAM_DROP,
    };
    const placed = placeNode(node, clearSpot(document, node, spot))(document);
    return addWorker({ manager: manager.id, worker: node.id })(placed);
  };
}

function findSlot(document: WorkflowDocument, node: DocumentNode, selection: Selection): Slot {
  const edges = edgesOf(document);
  const anchor = chainOfCommand(document, selection.nodes[0] ?? "").at(-1);
  const selected = document.nodes.find(({ id }) => id === anchor);
  if (roleOf(node) === "start") return slotForStart(document);
  if (roleOf(node) === "end") return slotForEnd(document, selected);
  const selectedEdges = edges.filter((edge) => edgeKey(edge) === selection.edges[0]);
  if (!selected && selectedEdges.length > 0) return across(selectedEdges);
  if (selected && roleOf(selected) !== "end") return after(document, selected);

  const end = selected ?? document.nodes.find(givesOutput);
  const intoEnd = edges.filter(({ target }) => target === end?.id);
  if (intoEnd.length > 0) return across(intoEnd);
  return { from: looseEnds(document).slice(-1), to: end ? [end.id] : [], replaces: [] };
}

function across(edges: DocumentEdge[]): Slot {
  return { from: edges, to: [...new Set(edges.map(({ target }) => target))], replaces: edges };
}

/** Of several branches, it takes one that is empty: with no edge, or straight to an End. */
function after(document: WorkflowDocument, anchor: DocumentNode): Slot {
  const ends = document.nodes.filter(givesOutput).map(({ id }) => id);
  const loose = looseEnds(document).find(
    ({ source, branch = null }) => source === anchor.id && waysOn(anchor).includes(branch),
  );
  if (loose) return { from: [loose], to: ends.slice(0, 1), replaces: [] };
  const outgoing = edgesOf(document).filter(({ source }) => source === anchor.id);
  const ways = waysOn(anchor).map((it) => outgoing.filter((edge) => outletOf(anchor, edge) === it));
  const way = ways.find((edges) => edges.every(({ target }) => ends.includes(target))) ?? ways[0];
  return { ...across(way ?? []), from: way?.slice(0, 1) ?? [] };
}

function slotForStart(document: WorkflowDocument): Slot {
  const targets = edgesOf(document).map(({ target }) => target);
  const reached = new Set([...targets, ...managersOf(document).keys()]);
  const first = document.nodes.find((node) => !reached.has(node.id) && roleOf(node) !== "start");
  return { from: [], to: first ? [first.id] : [], replaces: [] };
}

function slotForEnd(document: WorkflowDocument, selected: DocumentNode | undefined): Slot {
  const loose = looseEnds(document);
  const chosen = loose.find(({ source }) => source === selected?.id) ?? loose.at(-1);
  return { from: chosen ? [chosen] : [], to: [], replaces: [] };
}

/** The ways out of nodes that lead nowhere yet. */
function looseEnds(document: WorkflowDocument): Slot["from"] {
  const byId = new Map(document.nodes.map((node) => [node.id, node]));
  const used = new Set(
    edgesOf(document).map((edge) =>
      edgeKey(makeEdge(edge.source, "", outletOf(byId.get(edge.source), edge))),
    ),
  );
  return document.nodes
    .filter((node) => roleOf(node) !== "end" && !managersOf(document).has(node.id))
    .flatMap((node) => outletsOf(node).map((branch) => makeEdge(node.id, "", branch)))
    .filter((way) => !used.has(edgeKey(way)));
}

function spotFor(document: WorkflowDocument, { from, to }: Slot): Point {
  const sources = new Set(from.map(({ source }) => source));
  const [rightmost] = document.nodes
    .filter(({ id }) => sources.has(id))
    .sort((one, other) => positionOf(other).x - positionOf(one).x);
  if (rightmost) {
    const { x, y } = positionOf(rightmost);
    // Branches fan out, so that the node on one hides no edge of another.
    const branch = from.length === 1 ? (from[0]?.branch ?? null) : null;
    const ways = [...outletsOf(rightmost), ERROR_BRANCH];
    const fan = branch === null ? 0 : ways.indexOf(branch) - 0.5;
    return { x: x + COLUMN, y: y + fan * BRANCH_SPREAD };
  }
  const next = document.nodes.find(({ id }) => id === to[0]);
  if (next) return { x: positionOf(next).x - COLUMN, y: positionOf(next).y };
  const last = document.nodes.at(-1);
  return last ? positionOf(last) : { x: 0, y: 0 };
}

/** Moves these nodes, and all that follow them, until none of them starts left of `x`. */
function makeRoom(ids: string[], x: number): Edit {
  return (document) => {
    const first = document.nodes.filter(({ id }) => ids.includes(id));
    const shift = Math.max(0, ...first.map((node) => x - positionOf(node).x));
    if (shift === 0) return document;
    const following = ids.flatMap((id) => [id, ...reachable(document, id, "downstream")]);
    const moved = withTeams(document, following);
    const positions = document.nodes
      .filter(({ id }) => moved.has(id))
      .map((node) => [node.id, { ...positionOf(node), x: positionOf(node).x + shift }] as const);
    return moveNodes(new Map(positions))(document);
  };
}

function clearSpot(document: WorkflowDocument, node: DocumentNode, spot: Point): Point {
  const others = document.nodes.map((other) => nodeBox(other));
  return clearOf({ ...nodeBox(node), ...spot }, others);
}
