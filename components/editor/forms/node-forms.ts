import type { ComponentType } from "react";
import { kindOf } from "@/components/node-kinds";
import { own } from "@/lib/core/json";
import { AgentForm } from "./agent-form";
import { CodeForm } from "./code-form";
import { ConditionForm } from "./condition-form";
import { DeclaredForm } from "./declared-form";
import { EmailForm } from "./email-form";
import { EndForm } from "./end-form";
import { ForEachForm } from "./for-each-form";
import { HttpForm } from "./http-form";
import { HumanTaskForm } from "./human-task-form";
import { MakeFileForm } from "./make-file-form";
import { KnowledgeAddForm, KnowledgeSearchForm } from "./knowledge-forms";
import { McpToolForm } from "./mcp-tool-form";
import type { NodeFormProps } from "./node-form";
import { SetForm } from "./set-form";
import { SqlForm } from "./sql-form";
import { StartForm } from "./start-form";
import { StoreForm } from "./store-form";
import { SubWorkflowForm } from "./sub-workflow-form";
import { SuperAgentForm } from "./super-agent-form";
import { SupervisorForm } from "./supervisor-form";
import { WaitForm } from "./wait-form";

/** The types whose kind declares no `form`, as theirs needs more than plain fields. */
const NODE_FORMS: Record<string, ComponentType<NodeFormProps>> = {
  start: StartForm,
  end: EndForm,
  set: SetForm,
  condition: ConditionForm,
  http: HttpForm,
  sql: SqlForm,
  email: EmailForm,
  mcp_tool: McpToolForm,
  knowledge_search: KnowledgeSearchForm,
  knowledge_add: KnowledgeAddForm,
  code: CodeForm,
  human_task: HumanTaskForm,
  wait: WaitForm,
  store: StoreForm,
  make_file: MakeFileForm,
  sub_workflow: SubWorkflowForm,
  for_each: ForEachForm,
  agent: AgentForm,
  orchestrator: SuperAgentForm,
  supervisor: SupervisorForm,
};

export function formFor(type: string): ComponentType<NodeFormProps> | undefined {
  return own(NODE_FORMS, type) ?? (kindOf(type).form && DeclaredForm);
}
