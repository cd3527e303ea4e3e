import { isJsonObject, listOf, textOf, type JsonObject } from "@/lib/core/json";
import type { LinkField } from "@/lib/core/node-definition";
import { textFields } from "@/lib/core/workflow/config-fields";
import { writtenConfigs } from "@/lib/core/workflow/config-keys";
import { definitions, kindOf } from "@/lib/nodes/definitions";
import { inKeyOrder } from "./key-order";

/** By id: the slug of each workflow, and the name of each connection, credential and collection. */
export type Names = Record<LinkField["kind"], Map<string, string>>;

const DOCUMENT_LINKS: LinkField[] = [
  { path: "agents.*.llm_config_id", kind: "connection" },
  { path: "triggers.*.credential", kind: "credential" },
];

/** The one form of a document that is written to files and compared. It holds no id of its project. */
export function portable(stored: JsonObject, slug: string, names: Names): JsonObject {
  const document = structuredClone<JsonObject>({ format: 1, ...stored, slug });
  replaceIds(document, DOCUMENT_LINKS, names);
  for (const node of listOf(document.nodes).filter(isJsonObject)) {
    const { links = [] } = kindOf(textOf(node.type));
    for (const config of writtenConfigs(node)) replaceIds(config, links, names);
  }
  return inKeyOrder(document, definitions);
}

function replaceIds(holder: JsonObject, links: LinkField[], names: Names): void {
  for (const { path, kind } of links) {
    for (const { text, replace } of textFields(holder, path))
      replace(names[kind].get(text) ?? text);
  }
}
