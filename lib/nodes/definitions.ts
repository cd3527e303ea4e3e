import type { NodeDefinitions } from "@/lib/contract/node-definition";
import { agentDefinition } from "./agent/definition";
import { conditionDefinition } from "./condition/definition";
import { endDefinition } from "./end/definition";
import { extractDefinition } from "./extract/definition";
import { httpDefinition } from "./http/definition";
import { orchestratorDefinition } from "./orchestrator/definition";
import { setDefinition } from "./set/definition";
import { startDefinition } from "./start/definition";
import { supervisorDefinition } from "./supervisor/definition";

export const definitions = {
  start: startDefinition,
  end: endDefinition,
  set: setDefinition,
  condition: conditionDefinition,
  http: httpDefinition,
  extract: extractDefinition,
  agent: agentDefinition,
  orchestrator: orchestratorDefinition,
  supervisor: supervisorDefinition,
} satisfies NodeDefinitions;

export type NodeType = keyof typeof definitions;
