import { objectOf, own, textOf, type Json, type JsonObject } from "@/lib/core/json";
import { configOf } from "@/lib/core/workflow/config-keys";
import type { DocumentNode, WorkflowDocument } from "@/lib/core/workflow/document";
import { asDraft } from "./drawable";
import { setDocumentKey, updateConfig, type Edit } from "./edits";
import { freeName, unlessEmpty, withKey } from "./values";

export function agentsOf(document: WorkflowDocument): JsonObject {
  return objectOf(asDraft(document).agents);
}

export function agentName(agents: JsonObject, id: string): string {
  return textOf(objectOf(own(agents, id)).name) || id;
}

export function usersOf({ nodes }: WorkflowDocument, agentId: string): DocumentNode[] {
  return nodes.filter((node) => configOf(node).agent_id === agentId);
}

export function setAgentKey(id: string, key: string, value: Json | undefined): Edit {
  return (document) => {
    const agents = agentsOf(document);
    const agent = withKey(objectOf(own(agents, id)), key, value);
    return setDocumentKey("agents", { ...agents, [id]: agent })(document);
  };
}

/** Moves the node's instructions and model into a new entry of `agents`, which it then uses. */
export function shareAgent(nodeId: string): Edit {
  return (document) => {
    const node = document.nodes.find(({ id }) => id === nodeId);
    if (!node) return document;
    const agents = agentsOf(document);
    const id = freeName(nodeId, Object.keys(agents), "-");
    const { instructions = "", llm_config_id = null, ...rest } = configOf(node);
    const shared = setDocumentKey("agents", { ...agents, [id]: { instructions, llm_config_id } });
    return updateConfig(nodeId, () => ({ ...rest, agent_id: id }))(shared(document));
  };
}

/** The node keeps a copy of what it had. An entry that nobody uses any more goes. */
export function unshareAgent(nodeId: string, agentId: string): Edit {
  return (document) => {
    const agents = agentsOf(document);
    const agent = objectOf(own(agents, agentId));
    const copied = updateConfig(nodeId, (config) => ({
      ...withKey(config, "agent_id", undefined),
      instructions: [agent.instructions, config.instructions]
        .map(textOf)
        .filter(Boolean)
        .join("\n\n"),
      llm_config_id: config.llm_config_id ?? agent.llm_config_id ?? null,
    }))(document);
    if (usersOf(copied, agentId).length > 0) return copied;
    const left = withKey(agents, agentId, undefined);
    return setDocumentKey("agents", unlessEmpty(left))(copied);
  };
}
