import { cutText, isJsonObject, own, type Json, type JsonObject } from "@/lib/core/json";
import type { ConfigPath } from "@/lib/core/node-definition";
import type { DocumentEdge, DocumentNode } from "@/lib/core/workflow/document";
import { DEFAULT_INPUT_SCHEMA, propertiesOf } from "@/lib/core/workflow/input-schema";
import type { NodeType } from "@/lib/nodes/definitions";
import { configOf } from "./drawable";
import { listOf, objectOf, textOf } from "./values";
import { counted } from "./wording";

/**
 * What the canvas knows of a node type. Unlike a definition it reads configs that are not valid,
 * and it brings no validator into the page.
 */
interface NodeKind {
  role?: "start" | "end";
  /** What a new node's id is made from. */
  idBase: string;
  initialConfig?: JsonObject;
  /** One line about this node. */
  summarize: (config: JsonObject) => string;
  branches?: (config: JsonObject) => string[];
  /** What an edge without a branch means, where that is one of its branches. */
  defaultBranch?: string;
  /** The fields of its output that are known before a run. */
  outputs?: (config: JsonObject) => string[];
  /** Its output is its `previous`. */
  passesPrevious?: boolean;
  /** It computes from its input alone, so another try would fail in the same way. */
  isPure?: boolean;
  /** It manages the nodes in its `managed_nodes`. */
  hasTeam?: boolean;
  /** The fields that hold a reference without braces. */
  bareReferences?: ConfigPath[];
}

export const NEW_RULE: JsonObject = { left: "", op: "eq", right: "" };

export const NODE_KINDS = {
  start: {
    role: "start",
    idBase: "start",
    summarize: (config) => keyList(propertiesOf(inputSchemaOf(config))) || "No input",
    outputs: (config) => Object.keys(propertiesOf(inputSchemaOf(config))),
  },
  orchestrator: {
    idBase: "super-agent",
    summarize: (config) => firstLine(config.instructions) || "Calls published workflows",
    outputs: agentOutputs,
    bareReferences: ["attachments.*", "input_fields.*.source"],
  },
  agent: {
    idBase: "agent",
    summarize: (config) => firstLine(config.instructions) || "No instructions yet",
    outputs: agentOutputs,
    bareReferences: ["attachments.*", "input_fields.*.source"],
  },
  supervisor: {
    idBase: "supervisor",
    summarize: ({ managed_nodes }) => {
      const size = listOf(managed_nodes).length;
      return size > 0 ? `Manages ${counted(size, "node")}` : "No team yet";
    },
    outputs: () => ["response", "memory", "decisions"],
    hasTeam: true,
  },
  http: {
    idBase: "http",
    summarize: ({ method, base_url, url }) => {
      const address = firstLine(textOf(base_url) + textOf(url)).replace(/^https?:\/\//, "");
      return address ? `${textOf(method).toUpperCase() || "GET"} ${address}` : "No address yet";
    },
    outputs: ({ paginate }) => ["status", "headers", "body", ...(paginate ? ["items"] : [])],
  },
  mcp_tool: {
    idBase: "mcp",
    summarize: ({ tool }) => firstLine(tool) || "No tool yet",
    outputs: () => ["text", "structuredContent", "content", "files"],
  },
  code: {
    idBase: "code",
    initialConfig: { code: "return { result: previous };\n" },
    summarize: ({ code }) => firstLine(code).replace(/^\/\/\s*/, "") || "No code yet",
  },
  extract: {
    idBase: "extract",
    initialConfig: { source: "" },
    summarize: ({ source }) => firstLine(source) || "No file yet",
    outputs: () => ["text", "tables", "name", "media_type"],
    bareReferences: ["source"],
  },
  set: {
    idBase: "set",
    isPure: true,
    summarize: ({ values }) => keyList(values) || "No values yet",
    outputs: ({ values }) => Object.keys(objectOf(values)),
  },
  condition: {
    idBase: "condition",
    isPure: true,
    initialConfig: { cases: [{ id: "case_1", rules: [NEW_RULE] }] },
    summarize: ({ cases }) => {
      const rules = listOf(cases).flatMap((it) => listOf(objectOf(it).rules));
      const subjects = new Set(rules.map((rule) => textOf(objectOf(rule).left)).filter(Boolean));
      return firstLine([...subjects].join(", ")) || "No rules yet";
    },
    branches: ({ cases }) => [...listOf(cases).map((it) => textOf(objectOf(it).id)), "else"],
    passesPrevious: true,
    bareReferences: ["cases.*.rules.*.left"],
  },
  human_task: {
    idBase: "task",
    initialConfig: { title: "Approve this request" },
    summarize: ({ title }) => firstLine(title) || "No title yet",
    branches: () => ["approved", "rejected", "timed_out"],
    defaultBranch: "approved",
    outputs: () => ["decision", "values", "by"],
    bareReferences: ["attachments.*"],
  },
  sub_workflow: {
    idBase: "sub-workflow",
    initialConfig: { workflow_id: "" },
    summarize: ({ workflow_id, input, wait }) => {
      if (!workflow_id) return "No workflow yet";
      const given = keyList(input);
      return `${wait === false ? "Starts" : "Runs"} a workflow${given && ` with ${given}`}`;
    },
    outputs: ({ wait }) => (wait === false ? ["execution_id"] : []),
  },
  for_each: {
    idBase: "for-each",
    initialConfig: { source: "", workflow_id: "" },
    summarize: ({ source }) => firstLine(source) || "No list yet",
    outputs: () => ["results", "errors"],
    bareReferences: ["source"],
  },
  end: {
    role: "end",
    idBase: "end",
    summarize: ({ output }) => {
      if (output === undefined) return "The previous output";
      return keyList(output) || firstLine(textOf(output) || JSON.stringify(output));
    },
  },
} satisfies Record<NodeType, NodeKind>;

const UNKNOWN_KIND: NodeKind = { idBase: "node", summarize: () => "Unknown node type" };

export function kindOf(type: string): NodeKind {
  return own<NodeKind>(NODE_KINDS, type) ?? UNKNOWN_KIND;
}

export function roleOf(node: DocumentNode | undefined): NodeKind["role"] {
  return node && kindOf(node.type).role;
}

/** The ways out of a node: its branches, or null for the single way of a node that has none. */
export function outletsOf(node: DocumentNode): (string | null)[] {
  const { branches } = kindOf(node.type);
  return branches ? [...new Set(branches(configOf(node)))] : [null];
}

/** The way out of `source` that an edge of its own takes. */
export function outletOf(
  source: { type: string } | undefined,
  { branch }: DocumentEdge,
): string | null {
  return branch ?? (source && kindOf(source.type).defaultBranch) ?? null;
}

export const ERROR_BRANCH = "error";

/** Whether it may be retried, and have an error branch. */
export function canFail(node: DocumentNode): boolean {
  return roleOf(node) === undefined;
}

export function inputSchemaOf(startConfig: JsonObject): JsonObject {
  return isJsonObject(startConfig.input_schema) ? startConfig.input_schema : DEFAULT_INPUT_SCHEMA;
}

export function agentOutputs({ output_fields }: JsonObject): string[] {
  const declared = Object.keys(objectOf(output_fields));
  return declared.length > 0 ? declared : ["response"];
}

function keyList(value: Json | undefined): string {
  return firstLine(Object.keys(objectOf(value)).join(", "));
}

function firstLine(value: Json | undefined): string {
  return cutText(textOf(value).trim(), 120).split("\n")[0] ?? "";
}
