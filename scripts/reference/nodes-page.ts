import { isJsonObject, listOf, objectOf, type JsonObject } from "@/lib/core/json";
import type { NodeDefinition } from "@/lib/core/node-definition";
import { fieldNames } from "@/lib/core/shape";
import { definitions } from "@/lib/nodes/definitions";
import { toJsonSchema } from "@/lib/server/api/openapi/components";
import { codeList, sentences } from "./wording";

const INTRODUCTION = `This page lists the keys of each node type's \`config\`. Every node also takes a \`name\` and a \`description\`,
and a key that it does not know is a problem. [Workflows](workflows.md) has an example, and explains references and \`retry\`.`;

const COMMON_KEYS = ["name", "description"];

/** Where the manual shows a node at work. */
const EXPLAINED_IN: Partial<Record<string, string>> = {
  start: "workflows.md#input",
  fail: "../guides/automation.md#hear-of-failures",
  condition: "workflows.md#conditions",
  http: "http.md",
  sql: "sql.md",
  email: "mail.md",
  code: "code.md",
  mcp_tool: "mcp.md#calling-a-server",
  extract: "files.md#extract-and-make-file",
  make_file: "files.md#extract-and-make-file",
  store: "../guides/automation.md#handle-only-what-is-new",
  wait: "../guides/automation.md#pause-or-wait-for-a-callback",
  knowledge_search: "../guides/knowledge.md#nodes",
  knowledge_add: "../guides/knowledge.md#nodes",
  sub_workflow: "workflows.md#child-runs",
  for_each: "workflows.md#child-runs",
  agent: "agents.md",
  orchestrator: "agents.md",
  supervisor: "supervisor.md",
  human_task: "../guides/approvals.md",
};

export function nodesPage(): string[] {
  const sections = Object.entries(definitions).flatMap(([type, node]) => section(type, node));
  return ["# Nodes", INTRODUCTION, ...sections];
}

function section(
  type: string,
  node: Pick<NodeDefinition<unknown>, "label" | "summary" | "config" | "output">,
): string[] {
  const schema = toJsonSchema(node.config);
  const keys = Object.entries(objectOf(schema.properties))
    .filter(([key]) => !COMMON_KEYS.includes(key))
    .map(([key, field]) => keyLine(key, objectOf(field), listOf(schema.required).includes(key)));
  // Start's output is whatever its schema declares.
  const outputs = type === "start" ? [] : (fieldNames(node.output({})) ?? []);
  const lead = sentences(
    node.summary,
    outputs.length > 0 && `Its output has ${codeList(outputs)}.`,
    EXPLAINED_IN[type] && `[Details](${EXPLAINED_IN[type]}).`,
  );
  return [`## ${node.label} (\`${type}\`)`, lead, keys.join("\n")];
}

function keyLine(key: string, field: JsonObject, isRequired: boolean): string {
  const usual = objectOf(listOf(field.anyOf)[0] ?? field);
  const facts = [
    isRequired && "required",
    usual.enum && codeList(listOf(usual.enum)),
    boundsOf(usual),
    isWorthStating(field.default) && `default ${codeList([field.default])}`,
  ].filter(Boolean);
  const head = sentences(`- \`${key}\``, facts.length > 0 && `(${facts.join("; ")})`);
  return field.description ? `${head}: ${String(field.description)}` : head;
}

function boundsOf({ minimum, maximum, maxItems, maxLength }: JsonObject): string | null {
  const most = maximum ?? maxItems ?? maxLength;
  if (typeof most !== "number") return null;
  const unit = maxLength ? " characters" : "";
  return `${String(minimum ?? "up")} to ${most.toLocaleString("en")}${unit}`;
}

/** An empty default says no more than that the key is optional. */
function isWorthStating(value: JsonObject[string] | undefined): boolean {
  return (value ?? "") !== "" && !Array.isArray(value) && !isJsonObject(value);
}
