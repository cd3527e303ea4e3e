import { isJsonObject, type JsonObject } from "@/lib/contract/json";
import type { DocumentNode, WorkflowDocument } from "@/lib/workflow/document";
import { propertiesOf } from "@/lib/workflow/input-schema";
import { reachable } from "./connections";
import { configOf } from "./drawable";
import { inputSchemaOf, kindOf, roleOf } from "./node-kinds";
import { nodeName } from "./node-name";

export interface ReferenceGroup {
  label: string;
  references: string[];
}

const ALWAYS: ReferenceGroup = {
  label: "This run",
  references: ["previous", "user.id", "user.name", "user.email", "run.id", "run.started_at"],
};

/** What a node may refer to: the input, then the nodes before it, the nearest first. */
export function upstreamReferences(document: WorkflowDocument, nodeId: string): ReferenceGroup[] {
  const byId = new Map(document.nodes.map((node) => [node.id, node]));
  const upstream = [...reachable(document, nodeId, "upstream")].flatMap((id) => byId.get(id) ?? []);
  const start = document.nodes.find((node) => roleOf(node) === "start");
  const fields = start ? fieldReferences("input", inputSchemaOf(configOf(start))) : [];
  return [
    { label: "Input", references: [...fields, "input"] },
    ...upstream.filter((node) => node !== start).map(groupOf),
    ALWAYS,
  ];
}

function groupOf(node: DocumentNode): ReferenceGroup {
  const keys = kindOf(node.type).outputs?.(configOf(node)) ?? [];
  return { label: nodeName(node), references: [...keys.map((key) => into(node.id, key)), node.id] };
}

function fieldReferences(root: string, schema: JsonObject): string[] {
  return Object.entries(propertiesOf(schema)).flatMap(([name, field]) => {
    const reference = into(root, name);
    return [reference, ...(isJsonObject(field) ? fieldReferences(reference, field) : [])];
  });
}

function into(root: string, key: string): string {
  return /^[\p{L}\p{N}_-]+$/u.test(key) ? `${root}.${key}` : `${root}[${JSON.stringify(key)}]`;
}
