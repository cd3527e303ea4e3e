import {
  abridged,
  listOf,
  objectOf,
  own,
  textOf,
  type Json,
  type JsonObject,
} from "@/lib/core/json";
import { configOf } from "@/lib/core/workflow/config-keys";
import type { DocumentNode, WorkflowDocument } from "@/lib/core/workflow/document";
import { drawable, edgesOf } from "./drawable";
import { edgeKey } from "./edits";
import { nodeName } from "./node-name";
import { agentName, agentsOf } from "./shared-agents";
import { linkKey, teamLinks, teamOf } from "./teams";
import { sameJson } from "./values";
import { budgetInWords, keyInWords } from "./wording";

export interface Change {
  kind: "added" | "removed" | "changed";
  text: string;
  /** The node to look at for it. Without one it is about the workflow as a whole. */
  nodeId?: string;
}

export const NODE_KEYS = ["retry", "repeat", "read_keys", "write_keys", "save_as"] as const;
const LIST = new Intl.ListFormat("en-GB");

/** How `after` differs from `before`, in words. */
export function describeChanges(before: JsonObject, after: JsonObject): Change[] {
  const [old, next] = [drawable(before), drawable(after)];
  const outline = changedKeys(before, after)
    .filter((key) => !(old && next && ["nodes", "edges", "agents"].includes(key)))
    .flatMap((key) =>
      key === "triggers"
        ? triggerChanges(before, after)
        : changed(outlineChange(key, own(after, key))),
    );
  if (!old || !next) return outline;
  return [
    ...outline,
    ...[agentChanges, nodeChanges, teamChanges, edgeChanges, moves].flatMap((list) =>
      list(old, next),
    ),
  ];
}

function changed(text: string): Change {
  return { kind: "changed", text };
}

function changedKeys(before: JsonObject, after: JsonObject): string[] {
  const keys = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...keys].filter((key) => !sameJson(own(before, key), own(after, key)));
}

function outlineChange(key: string, value: Json | undefined): string {
  if (key === "budget") {
    const limits = budgetInWords(value).toLowerCase();
    return limits ? `Set the budget: ${limits}` : "Removed the budget";
  }
  if (key === "repeatable") return value ? "Let agents poll it" : "Stopped agents from polling it";
  const text = textOf(value);
  const shown = abridged(text, 100);
  return `Changed the ${keyInWords(key)}${text ? ` to “${shown}”` : ""}`;
}

function triggerChanges(before: JsonObject, after: JsonObject): Change[] {
  const keyed = ({ triggers }: JsonObject): JsonObject =>
    Object.fromEntries(listOf(triggers).map((entry) => [textOf(objectOf(entry).id), entry]));
  const [old, next] = [keyed(before), keyed(after)];
  const changes = entryChanges(old, next, (id, entries) => {
    return `the ${textOf(objectOf(own(entries, id)).type) || "trigger"} “${id}”`;
  });
  return changes.length > 0 ? changes : [changed("Changed the triggers")];
}

function byId(document: WorkflowDocument): Map<string, DocumentNode> {
  return new Map(document.nodes.map((node) => [node.id, node]));
}

function agentChanges(before: WorkflowDocument, after: WorkflowDocument): Change[] {
  const nameOf = (id: string, agents: JsonObject): string =>
    `the shared agent “${agentName(agents, id)}”`;
  return entryChanges(agentsOf(before), agentsOf(after), nameOf);
}

/** Of entries by id. `nameOf` gets the later of the two that has the entry. */
function entryChanges(
  old: JsonObject,
  next: JsonObject,
  nameOf: (id: string, entries: JsonObject) => string,
): Change[] {
  return changedKeys(old, next).map((id): Change => {
    const [was, now] = [own(old, id), own(next, id)];
    const name = nameOf(id, now === undefined ? old : next);
    if (was === undefined) return { kind: "added", text: `Added ${name}` };
    if (now === undefined) return { kind: "removed", text: `Removed ${name}` };
    const keys = changedKeys(objectOf(was), objectOf(now)).map(keyInWords);
    return changed(
      keys.length > 0 ? `Changed the ${LIST.format(keys)} of ${name}` : `Changed ${name}`,
    );
  });
}

/** Who joined or left a team is told apart, so its list counts here only when it was reordered. */
function changedSettings(was: DocumentNode, now: DocumentNode): string[] {
  const staying = (one: DocumentNode, other: DocumentNode): string[] =>
    teamOf(one).filter((id) => teamOf(other).includes(id));
  return [
    ...changedKeys(configOf(was), configOf(now)).filter((key) => key !== "managed_nodes"),
    ...(sameJson(staying(was, now), staying(now, was)) ? [] : ["team order"]),
    ...NODE_KEYS.filter((key) => !sameJson(was[key], now[key])),
  ];
}

function teamChanges(before: WorkflowDocument, after: WorkflowDocument): Change[] {
  const onlyIn = (document: WorkflowDocument, other: WorkflowDocument): string[][] => {
    const shared = new Set(teamLinks(other).map(linkKey));
    const name = namer(document);
    return teamLinks(document)
      .filter((link) => !shared.has(linkKey(link)))
      .map(({ manager, worker }) => [name(worker), name(manager), manager]);
  };
  return [
    ...onlyIn(after, before).map(([worker, manager, nodeId]): Change => ({
      kind: "added",
      nodeId,
      text: `Put ${worker} in the team of ${manager}`,
    })),
    ...onlyIn(before, after).map(([worker, manager, nodeId]): Change => ({
      kind: "removed",
      nodeId,
      text: `Took ${worker} out of the team of ${manager}`,
    })),
  ];
}

function namer(document: WorkflowDocument): (id: string) => string {
  const nodes = byId(document);
  return (id) => `“${nodeName(nodes.get(id) ?? { id, type: "" })}”`;
}

function nodeChanges(before: WorkflowDocument, after: WorkflowDocument): Change[] {
  const [old, next] = [byId(before), byId(after)];
  const removed = before.nodes
    .filter(({ id }) => !next.has(id))
    .map((node): Change => ({
      kind: "removed",
      text: `Removed “${nodeName(node)}”`,
      nodeId: node.id,
    }));
  const others = after.nodes.flatMap((node): Change[] => {
    const was = old.get(node.id);
    if (!was) return [{ kind: "added", text: `Added “${nodeName(node)}”`, nodeId: node.id }];
    const keys = was.type === node.type ? changedSettings(was, node) : ["type"];
    if (keys.length === 0) return [];
    const text = `Changed the ${LIST.format(keys.map(keyInWords))} of “${nodeName(node)}”`;
    return [{ ...changed(text), nodeId: node.id }];
  });
  return [...others, ...removed];
}

function edgeChanges(before: WorkflowDocument, after: WorkflowDocument): Change[] {
  return [...edgesOnlyIn(after, before, "added"), ...edgesOnlyIn(before, after, "removed")];
}

function edgesOnlyIn(
  document: WorkflowDocument,
  other: WorkflowDocument,
  kind: "added" | "removed",
): Change[] {
  const shared = new Set(edgesOf(other).map(edgeKey));
  const name = namer(document);
  const verb = kind === "added" ? "Connected" : "Disconnected";
  return edgesOf(document)
    .filter((edge) => !shared.has(edgeKey(edge)))
    .map(({ source, target, branch }) => ({
      kind,
      text: `${verb} ${name(source)}${branch ? ` (${branch})` : ""} → ${name(target)}`,
      nodeId: source,
    }));
}

function moves(before: WorkflowDocument, after: WorkflowDocument): Change[] {
  const old = byId(before);
  const hasMoved = after.nodes.some(
    ({ id, position }) => old.has(id) && !sameJson(old.get(id)?.position, position),
  );
  return hasMoved ? [changed("Moved nodes on the canvas")] : [];
}
