import { kindOf } from "@/components/node-kinds";
import { objectOf, textOf, type JsonObject } from "@/lib/core/json";
import { ERROR_BRANCH } from "@/lib/core/node-definition";
import { configOf } from "@/lib/core/workflow/config-keys";
import type { DocumentNode, WorkflowDocument } from "@/lib/core/workflow/document";
import { propertiesOf } from "@/lib/core/workflow/input-schema";
import { into } from "@/lib/core/workflow/reference";
import { inputSchemaOf } from "@/lib/nodes/start/kind";
import { reachable } from "./connections";
import { edgesOf } from "./drawable";
import { roleOf } from "./node-facts";
import { nodeName } from "./node-name";
import { chainOfCommand, readableKeys } from "./teams";

interface OfferedReference {
  text: string;
  /** Its JSON Schema type, where one is declared. */
  type?: string;
}

export interface ReferenceGroup {
  label: string;
  references: OfferedReference[];
}

/** What an error branch gets, as a schema. */
const FAILURE: JsonObject = {
  properties: {
    error: {
      type: "object",
      properties: { code: { type: "string" }, message: { type: "string" } },
    },
  },
};

const ALWAYS = ["previous", "user.id", "user.name", "user.email", "run.id", "run.started_at"];

/** What a declared input may read: Start's fields, then the outputs upstream, the nearest first. */
export function sourceReferences(
  document: WorkflowDocument,
  nodeId: string,
): (ReferenceGroup & { root: string })[] {
  const byId = new Map(document.nodes.map((node) => [node.id, node]));
  // A team stands where the Supervisor at its top does.
  const top = chainOfCommand(document, nodeId).at(-1) ?? nodeId;
  const before = reachable(document, top, "upstream");
  const upstream = [...before].flatMap((id) => byId.get(id) ?? []);
  const failures = edgesOf(document).filter(
    ({ target, branch }) => branch === ERROR_BRANCH && (target === top || before.has(target)),
  );
  const errorOf = ({ id }: DocumentNode): OfferedReference[] =>
    failures.some(({ source }) => source === id) ? fieldReferences(id, FAILURE) : [];
  const start = document.nodes.find((node) => roleOf(node) === "start");
  const fields = start ? fieldReferences("input", inputSchemaOf(configOf(start))) : [];
  return [
    ...(top === nodeId ? [] : [teamReferences(document, nodeId)]),
    { label: "Input", root: "input", references: fields },
    ...upstream
      .filter((node) => node !== start)
      .map((node) => ({
        label: nodeName(node),
        root: node.id,
        references: [...errorOf(node), ...outputsOf(node)],
      })),
  ];
}

function teamReferences(
  document: WorkflowDocument,
  nodeId: string,
): ReferenceGroup & { root: string } {
  const memory = readableKeys(document, nodeId).map((key) => ({ text: into("team.memory", key) }));
  const references = [
    { text: "team.task", type: "string" },
    { text: "team.goal" },
    ...memory,
    { text: "team.memory" },
  ];
  return { label: "Team", root: "team", references };
}

/** All that a node may refer to. */
export function upstreamReferences(
  document: WorkflowDocument,
  nodeId: string,
  variables: { name: string }[],
): ReferenceGroup[] {
  const node = document.nodes.find(({ id }) => id === nodeId);
  const { ownRoots } = kindOf(node?.type ?? "");
  const hasOwn = node && ownRoots && configOf(node)[ownRoots.path];
  return [
    ...(hasOwn
      ? [{ label: "This step", references: ownRoots.names.map((text) => ({ text })) }]
      : []),
    ...sourceReferences(document, nodeId).map(({ label, root, references }) => ({
      label,
      references: [...references, { text: root }],
    })),
    { label: "Variables", references: variables.map(({ name }) => ({ text: into("vars", name) })) },
    {
      label: "This run",
      references: [...ALWAYS, ...callbacksOf(document)].map((text) => ({ text })),
    },
  ];
}

function callbacksOf({ nodes }: WorkflowDocument): string[] {
  const called = nodes.filter((node) => kindOf(node.type).takesCallback?.(configOf(node)));
  return called.map(({ id }) => into("run.callbacks", id));
}

function outputsOf(node: DocumentNode): OfferedReference[] {
  return fieldReferences(node.id, kindOf(node.type).output(configOf(node)));
}

function fieldReferences(root: string, schema: JsonObject): OfferedReference[] {
  return Object.entries(propertiesOf(schema)).flatMap(([name, field]) =>
    withFields(into(root, name), objectOf(field)),
  );
}

function withFields(text: string, schema: JsonObject): OfferedReference[] {
  return [{ text, type: textOf(schema.type) || undefined }, ...fieldReferences(text, schema)];
}
