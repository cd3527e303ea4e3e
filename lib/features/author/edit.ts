import { z } from "zod";
import { RequestError } from "@/lib/core/errors";
import { listOf, objectOf, type Json, type JsonObject } from "@/lib/core/json";
import { closedObject, jsonObject } from "@/lib/core/parse";
import { configOf } from "@/lib/core/workflow/config-keys";
import { edgeSchema, nodeIdFault } from "@/lib/core/workflow/document";

const nodeEditSchema = z.looseObject({
  id: z.string(),
  type: z.string().optional(),
  config: jsonObject.optional(),
});

export const editSchema = closedObject({
  name: z.string().optional(),
  description: z.string().optional(),
  examples: z.array(z.string()).optional().describe("Sample requests of users."),
  nodes: z
    .array(nodeEditSchema)
    .optional()
    .describe(
      "Nodes to add or change, by id. Each key of config that you give is replaced whole, null removes it, and the others stay.",
    ),
  remove_nodes: z.array(z.string()).optional().describe("Ids. Their edges go with them."),
  edges: z
    .array(edgeSchema.omit({ id: true }))
    .optional()
    .describe("All the edges that the workflow is to have. They replace the present ones."),
  tests: z.array(jsonObject).optional().describe("Tests to add or replace, by name."),
  settings: jsonObject
    .optional()
    .describe("Other top-level keys to replace, such as triggers or tags. Null removes one."),
});

type Edit = z.infer<typeof editSchema>;

export function applyEdit(draft: JsonObject, edit: Edit): JsonObject {
  const { nodes = [], remove_nodes = [], edges, tests = [], settings = {}, ...outline } = edit;
  if ("nodes" in settings || "edges" in settings)
    throw refused("give nodes and edges beside settings, and not inside it.");
  const next = patched(draft, { ...settings, ...outline });
  if (nodes.length + remove_nodes.length > 0) next.nodes = editedNodes(listOf(draft.nodes), edit);
  if (edges) next.edges = edges.map((edge) => keptEdge(draft, patched({}, edge)));
  else if (remove_nodes.length > 0) {
    const touches = ({ source, target }: JsonObject): boolean =>
      remove_nodes.some((id) => id === source || id === target);
    next.edges = listOf(draft.edges).filter((edge) => !touches(objectOf(edge)));
  }
  for (const test of tests) next.tests = withEntry(listOf(next.tests), "name", test, () => test);
  return next;
}

function refused(reason: string): RequestError {
  return new RequestError(422, "invalid_edit", `Nothing was changed: ${reason}`);
}

function patched(object: JsonObject, patch: object): JsonObject {
  const given = new Map<string, Json>(Object.entries(patch));
  const entries = Object.entries({ ...object, ...patch });
  return Object.fromEntries(entries.filter(([key]) => given.get(key) !== null));
}

function withEntry(
  list: Json[],
  key: string,
  entry: JsonObject,
  change: (present: JsonObject) => JsonObject,
): Json[] {
  const at = list.findIndex((it) => objectOf(it)[key] === entry[key]);
  return at < 0 ? [...list, change({})] : list.with(at, change(objectOf(list[at])));
}

function editedNodes(present: Json[], { nodes = [], remove_nodes = [] }: Edit): Json[] {
  const unknown = remove_nodes.find((id) => !present.some((it) => objectOf(it).id === id));
  if (unknown !== undefined) throw refused(`there is no node "${unknown}" to remove.`);
  const kept = present.filter((it) => !remove_nodes.some((id) => objectOf(it).id === id));
  return nodes.reduce(
    (list, edit) => withEntry(list, "id", { id: edit.id }, (node) => editedNode(node, edit)),
    kept,
  );
}

/** Refuses what would leave a draft that the canvas cannot draw. Any other fault is a problem. */
function editedNode(
  node: JsonObject,
  { config = {}, ...keys }: z.infer<typeof nodeEditSchema>,
): JsonObject {
  const fault = node.id === undefined && nodeIdFault(keys.id);
  if (fault) throw refused(fault);
  const type = keys.type ?? node.type;
  if (type === undefined) throw refused(`"${keys.id}" is a new node, so it needs a type.`);
  const before = type === node.type ? configOf(node) : {};
  return patched(node, { ...keys, supervisor_config: null, config: patched(before, config) });
}

/** An edge that is given again stays as it was written, with its id. */
function keptEdge(draft: JsonObject, edge: JsonObject): Json {
  const isSame = (it: Json): boolean =>
    ["source", "target", "branch"].every((key) => (objectOf(it)[key] ?? undefined) === edge[key]);
  return listOf(draft.edges).find(isSame) ?? edge;
}
