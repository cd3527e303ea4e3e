// Drafts, versions, triggers, files in git, and the other ways in.
import { line } from "../documents";
import { action, route, type Row } from "./row";

const draft = line("{fresh}");
const text = JSON.stringify(draft);
const files = [{ name: "a.json", text }];
const mcpServer = { url: "{mcpUrl}" };
const service = { document: { openapi: "3.1.0" } };
const on = { enabled: true };
const completion = { model: "echo", messages: [{ role: "user", content: "hi" }] };
const toolCall = {
  ...{ jsonrpc: "2.0", id: 1, method: "tools/call" },
  params: { name: "uc_echo", arguments: { message: "hi" } },
};
const shows = "Echoed";

export const workflowRows: Row[] = [
  route("GET /projects/{project}/workflows", "member", {
    shows: "{workflow}",
    showsBuilders: "{othersLatestRun}",
  }),
  route("POST /projects/{project}/workflows", "builder", { body: draft }),
  route("POST /projects/{project}/workflows/bulk", "builder", {
    body: { workflows: ["{draft}"], add_tags: ["hr"] },
  }),
  route("GET /workflows/{workflow}", "builder"),
  route("PUT /workflows/{draft}", "builder", { body: { revision: 1, draft } }),
  route("DELETE /workflows/{draft}", "builder"),
  route("POST /workflows/{draft}/publish", "builder"),
  route("POST /workflows/{published}/unpublish", "builder"),
  route("GET /workflows/{workflow}/published", "member"),
  route("GET /workflows/{workflow}/versions", "builder"),
  route("GET /workflows/{workflow}/versions/{version}", "builder"),
  route("GET /projects/{project}/capabilities", "builder"),
  route("POST /projects/{project}/capabilities/search", "builder", { body: { query: "leave" } }),
  route("POST /projects/{project}/capabilities/examples", "builder", { body: { document: {} } }),
  route("GET /projects/{project}/capability-map", "builder"),
  route("POST /projects/{project}/mcp-tools", "builder", { body: mcpServer }),
  action("resumeInstanceAction", "instance_admin", []),
  action("createWorkflowAction", "builder", ["{project}", draft]),
  action("deleteWorkflowAction", "builder", ["{draft}"]),
  action("changeWorkflowsAction", "builder", [
    "{project}",
    { workflows: ["{draft}"], add_tags: ["hr"] },
  ]),
  action("saveCopy", "builder", ["{project}", text]),
  action("publish", "builder", ["{draft}", {}]),
  action("unpublish", "builder", ["{published}"]),
  action("listMcpTools", "builder", ["{project}", mcpServer]),

  route("GET /projects/{project}/export", "builder"),
  route("POST /projects/{project}/import", "builder", { body: { files } }),
  route("POST /projects/{project}/imports/openapi", "builder", { body: service }),
  action("importOpenApiAction", "builder", ["{project}", service]),
  route("POST /projects/{project}/imports/mcp", "builder", {
    body: { ...mcpServer, dry_run: true },
  }),
  action("importMcpToolsAction", "builder", ["{project}", { ...mcpServer, dry_run: true }]),
  action("importWorkflowsAction", "builder", ["{project}", { files }]),

  route("GET /workflows/{workflow}/triggers", "builder"),
  route("PATCH /workflows/{workflow}/triggers/{trigger}", "builder", { body: on }),
  route("POST /workflows/{workflow}/triggers/{trigger}/rotate", "builder"),
  route("POST /api/hooks/{hook}", "public", { body: { message: "hi" } }),
  action("setTriggerEnabled", "builder", ["{workflow}", "{trigger}", true]),
  action("rotateAddress", "builder", ["{workflow}", "{trigger}"]),

  route("GET /workflows/{workflow}/snippets", "member", { hides: "/api/hooks/" }),
  route("GET /projects/{project}/openai/models", "member", {
    shows: "echo",
    hides: "{unpublished}",
  }),
  route("GET /projects/{project}/openai/models/{slug}", "member"),
  route("POST /projects/{project}/openai/chat/completions", "member", { body: completion, shows }),
  route("POST /projects/{project}/mcp", "member", { body: toolCall, shows }),
];
