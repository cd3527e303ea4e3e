import { own } from "@/lib/core/json";
import { UNKNOWN_KIND, type NodeDefinitions, type NodeKind } from "@/lib/core/node-definition";
import { agentDefinition } from "./agent/definition";
import { codeDefinition } from "./code/definition";
import { conditionDefinition } from "./condition/definition";
import { emailDefinition } from "./email/definition";
import { endDefinition } from "./end/definition";
import { extractDefinition } from "./extract/definition";
import { failDefinition } from "./fail/definition";
import { forEachDefinition } from "./for-each/definition";
import { httpDefinition } from "./http/definition";
import { humanTaskDefinition } from "./human-task/definition";
import { makeFileDefinition } from "./make-file/definition";
import { knowledgeAddDefinition } from "./knowledge-add/definition";
import { knowledgeSearchDefinition } from "./knowledge-search/definition";
import { mcpToolDefinition } from "./mcp-tool/definition";
import { orchestratorDefinition } from "./orchestrator/definition";
import { setDefinition } from "./set/definition";
import { sqlDefinition } from "./sql/definition";
import { startDefinition } from "./start/definition";
import { storeDefinition } from "./store/definition";
import { subWorkflowDefinition } from "./sub-workflow/definition";
import { supervisorDefinition } from "./supervisor/definition";
import { waitDefinition } from "./wait/definition";

/** The registry. The pages and the engine find each kind and executor by its folder, which is the type with `-` for `_`. */
export const definitions = {
  start: startDefinition,
  end: endDefinition,
  fail: failDefinition,
  set: setDefinition,
  condition: conditionDefinition,
  http: httpDefinition,
  sql: sqlDefinition,
  email: emailDefinition,
  code: codeDefinition,
  mcp_tool: mcpToolDefinition,
  extract: extractDefinition,
  make_file: makeFileDefinition,
  store: storeDefinition,
  wait: waitDefinition,
  knowledge_search: knowledgeSearchDefinition,
  knowledge_add: knowledgeAddDefinition,
  sub_workflow: subWorkflowDefinition,
  for_each: forEachDefinition,
  agent: agentDefinition,
  orchestrator: orchestratorDefinition,
  supervisor: supervisorDefinition,
  human_task: humanTaskDefinition,
} satisfies NodeDefinitions;

export function kindOf(type: string): NodeKind {
  return own<NodeKind>(definitions, type) ?? UNKNOWN_KIND;
}
