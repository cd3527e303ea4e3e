/**
 * The folders that may import their siblings, by parent, lowest first. A folder imports only the
 * siblings before it, so folders can form no cycle. One that is not listed imports none of them.
 */
export const LAYERS = {
  "": ["lib", "components", "app"],
  lib: ["core", "platform", "files", "projects", "ai", "nodes", "engine", "features", "server"],
  "lib/platform": ["settings", "db", "offload", "in-flight", "egress", "mail", "access"],
  "lib/files": ["formats", "reading", "stored"],
  "lib/files/reading": ["tables", "documents"],
  "lib/ai": [
    "search",
    "planner",
    "models",
    "gaps",
    "knowledge",
    "capabilities",
    "mcp",
    "agent",
    "memory",
  ],
  "lib/ai/models": ["protocol", "chat", "responses", "anthropic", "client", "embedding"],
  "lib/ai/knowledge": ["cutting", "store", "indexing", "finding"],
  "lib/engine": ["records", "waits", "live", "run", "cluster"],
  "lib/features": [
    ...[
      "executions",
      "feedback",
      "gaps",
      "conversations",
      "evidence",
      "overview",
      "replay",
      "tasks",
      "triggers",
    ],
    ...["failures", "testing", "impact", "publishing", "transfer", "imports", "author"],
    "channels",
    "evaluations",
    "embed",
    "privacy",
  ],
  "lib/server": ["api", "actions", "runtime", "backup", "cli"],
  "lib/server/api": ["openapi", "mcp", "openai", "routes"],
};
