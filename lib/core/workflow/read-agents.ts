import type { Problem } from "../errors";
import { isJsonObject, type Json, type JsonObject } from "../json";
import { nearest } from "../parse";
import type { Link } from "./analyze";
import { textFields } from "./config-fields";
import { agentSchema, type SharedAgent } from "./document";
import type { ReadNode } from "./read-nodes";
import { referencesIn, ReferenceSyntaxError, type Reference } from "./reference";

const MAX_GUESSED_FROM = 100;

export interface ReadAgent extends SharedAgent {
  id: string;
  /** Those of its instructions, each once. They are checked for every node that uses it. */
  references: Reference[];
}

/** Gives each node that names an entry of `agents` that entry's instructions and model. */
export function shareAgents(
  section: Json | undefined,
  nodes: ReadNode[],
  problems: Problem[],
): void {
  const entries = Object.entries(isJsonObject(section) ? section : {});
  const agents = new Map(entries.map(([id, entry]) => [id, readAgent(id, entry, problems)]));
  for (const node of nodes) {
    const id = node.typedConfig.agent_id;
    if (!node.definition.sharesAgent || typeof id !== "string") continue;
    node.agent = agents.get(id) ?? null;
    if (!node.agent) {
      const guess = agents.size <= MAX_GUESSED_FROM && nearest(id, [...agents.keys()]);
      const message = `The document's agents have no "${id}". ${guess ? `Did you mean "${guess}"?` : "Add it, or remove agent_id."}`;
      problems.push({ code: "unknown_agent", message, node_id: node.id, path: "config.agent_id" });
    } else if (isJsonObject(node.config)) node.config = withAgent(node.config, node.agent);
  }
}

/** The node's own instructions follow the shared ones, and its own model wins. */
function withAgent(config: JsonObject, agent: SharedAgent): JsonObject {
  const [shared, own] = [agent.instructions ?? "", String(config.instructions ?? "")];
  return {
    ...config,
    instructions: shared && own ? `${shared}\n\n${own}` : shared || own,
    llm_config_id: config.llm_config_id ?? agent.llm_config_id ?? null,
  };
}

function readAgent(id: string, entry: Json, problems: Problem[]): ReadAgent {
  const agent = agentSchema.safeParse(entry).data ?? {};
  try {
    const byText = new Map(
      referencesIn(agent.instructions ?? "", false).map((it) => [it.text, it]),
    );
    return { ...agent, id, references: [...byText.values()] };
  } catch (error) {
    if (!(error instanceof ReferenceSyntaxError)) throw error;
    const message = `A reference in the instructions of the agent "${id}" cannot be read: ${error.message}.`;
    const path = `agents.${id}.instructions`;
    problems.push({ code: "invalid_reference", message, node_id: null, path });
    return { ...agent, id, references: [] };
  }
}

export function agentLinks(section: Json | undefined): Link[] {
  return textFields(section ?? null, "*.llm_config_id").map(({ path, text }) => ({
    kind: "connection",
    path: `agents.${path}`,
    target: text,
    node_id: null,
  }));
}
