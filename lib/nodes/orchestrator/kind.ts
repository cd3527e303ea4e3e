import { agentKind } from "@/lib/ai/agent/kind";
import type { NodeKind } from "@/lib/core/node-definition";
import { firstLine } from "../card-text";

export const kind: NodeKind = {
  label: "Super Agent",
  summary: "Answers by calling any published workflow of the project.",
  look: { icon: "sparkles", tint: "accent" },
  palette: { group: "Agents", place: 1 },
  idBase: "super-agent",
  summarize: ({ instructions }) => firstLine(instructions) || "Calls published workflows",
  ...agentKind,
  traits: ["orchestrates"],
  templates: ["instructions", "context_provider.url"],
  links: [
    { path: "llm_config_id", kind: "connection" },
    { path: "disabled_capability_ids", kind: "workflow", weak: true },
    { path: "approval_capability_ids", kind: "workflow", weak: true },
    { path: "disabled_collection_ids", kind: "collection", weak: true },
    { path: "context_provider.credential", kind: "credential" },
  ],
};
