import { own, type JsonObject } from "@/lib/contract/json";
import type { DocumentNode, WorkflowDocument } from "@/lib/workflow/document";
import { propertiesOf } from "@/lib/workflow/input-schema";
import { reachable } from "./connections";
import { configOf } from "./drawable";
import { inputSchemaOf, kindOf, roleOf } from "./node-kinds";
import { nodeName } from "./node-name";
import { objectOf, textOf } from "./values";

interface OfferedReference {
  text: string;
  /** Its JSON Schema type, where one is declared. */
  type?: string;
}

export interface ReferenceGroup {
  label: string;
  references: OfferedReference[];
}

const ALWAYS = ["previous", "user.id", "user.name", "user.email", "run.id", "run.started_at"];

/** What a declared input may read: Start's fields, then the outputs upstream, the nearest first. */
export function sourceReferences(
  document: WorkflowDocument,
  nodeId: string,
): (ReferenceGroup & { root: string })[] {
  const byId = new Map(document.nodes.map((node) => [node.id, node]));
  const upstream = [...reachable(document, nodeId, "upstream")].flatMap((id) => byId.get(id) ?? []);
  const start = document.nodes.find((node) => roleOf(node) === "start");
  const fields = start ? fieldReferences("input", inputSchemaOf(configOf(start))) : [];
  return [
    { label: "Input", root: "input", references: fields },
    ...upstream
      .filter((node) => node !== start)
      .map((node) => ({ label: nodeName(node), root: node.id, references: outputsOf(node) })),
  ];
}

/** All that a node may refer to. */
export function upstreamReferences(
  document: WorkflowDocument,
  nodeId: string,
  variables: { name: string }[],
): ReferenceGroup[] {
  return [
    ...sourceReferences(document, nodeId).map(({ label, root, references }) => ({
      label,
      references: [...references, { text: root }],
    })),
    { label: "Variables", references: variables.map(({ name }) => ({ text: into("vars", name) })) },
    { label: "This run", references: ALWAYS.map((text) => ({ text })) },
  ];
}

export function referenceType(
  document: WorkflowDocument,
  nodeId: string,
  reference: string,
): string | undefined {
  return sourceReferences(document, nodeId)
    .flatMap(({ references }) => references)
    .find(({ text }) => text === reference)?.type;
}

function outputsOf(node: DocumentNode): OfferedReference[] {
  const config = configOf(node);
  const declared = objectOf(config.output_fields);
  const keys = kindOf(node.type).outputs?.(config) ?? [];
  return keys.flatMap((key) => withFields(into(node.id, key), objectOf(own(declared, key))));
}

function fieldReferences(root: string, schema: JsonObject): OfferedReference[] {
  return Object.entries(propertiesOf(schema)).flatMap(([name, field]) =>
    withFields(into(root, name), objectOf(field)),
  );
}

function withFields(text: string, schema: JsonObject): OfferedReference[] {
  return [{ text, type: textOf(schema.type) || undefined }, ...fieldReferences(text, schema)];
}

/** The reference one step further in. */
export function into(root: string, key: string | number): string {
  const isName = typeof key === "string" && /^[\p{L}\p{N}_-]+$/u.test(key);
  return isName ? `${root}.${key}` : `${root}[${JSON.stringify(key)}]`;
}
