import type { NodeExecutor } from "@/lib/core/node-context";
import { agentExecutor } from "./agent/executor";
import { codeExecutor } from "./code/executor";
import { conditionExecutor } from "./condition/executor";
import type { NodeType } from "./definitions";
import { endExecutor } from "./end/executor";
import { extractExecutor } from "./extract/executor";
import { forEachExecutor } from "./for-each/executor";
import { httpExecutor } from "./http/executor";
import { humanTaskExecutor } from "./human-task/executor";
import { mcpToolExecutor } from "./mcp-tool/executor";
import { orchestratorExecutor } from "./orchestrator/executor";
import { setExecutor } from "./set/executor";
import { startExecutor } from "./start/executor";
import { subWorkflowExecutor } from "./sub-workflow/executor";
import { supervisorExecutor } from "./supervisor/executor";

export const executors: Record<NodeType, NodeExecutor> = {
  start: startExecutor,
  end: endExecutor,
  set: setExecutor,
  condition: conditionExecutor,
  http: httpExecutor,
  code: codeExecutor,
  mcp_tool: mcpToolExecutor,
  extract: extractExecutor,
  sub_workflow: subWorkflowExecutor,
  for_each: forEachExecutor,
  agent: agentExecutor,
  orchestrator: orchestratorExecutor,
  supervisor: supervisorExecutor,
  human_task: humanTaskExecutor,
};
