// The service, projects, their settings and their teams.
import { action, route, type Row } from "./row";

const named = { name: "{fresh}" };
const connection = { ...named, base_url: "{modelUrl}", model: "scripted" };
const credential = { ...named, type: "bearer", token: "a-token", origins: ["{mcpOrigin}"] };
const key = { ...named, role: "admin" };
const role = { role: "builder" };
const signOn = { rules: [{ provider_group: "{fresh}", ...role }] };

export const settingsRows: Row[] = [
  route("GET /api/health", "public"),
  route("GET /openapi.json", "public"),
  route("GET /api/v1/openapi.json", "public"),
  route("GET /workflow.schema.json", "public"),
  route("GET /templates", "any_key"),

  route("GET /projects", "any_key", { hides: "{strangeProject}" }),
  route("POST /projects", "instance_admin", { body: named }),
  route("GET /projects/{project}", "member"),
  route("PATCH /projects/{project}", "admin", { body: named }),
  route("PUT /projects/{project}", "admin", { body: named }),
  route("DELETE /projects/{spareProject}", "admin"),
  action("createProjectAction", "instance_admin", ["{fresh}"]),
  action("renameProjectAction", "admin", ["{project}", "{fresh}"]),
  action("setFailureWorkflowAction", "admin", ["{project}", null]),
  action("deleteProjectAction", "admin", ["{spareProject}"]),

  route("GET /projects/{project}/llm-configs", "builder"),
  route("POST /projects/{project}/llm-configs", "admin", { body: connection }),
  route("POST /projects/{project}/llm-configs/test", "admin", { body: connection }),
  route("POST /llm-configs/{connection}/test", "admin", { body: {} }),
  route("POST /projects/{project}/llm-configs/models", "admin", { body: connection }),
  route("POST /llm-configs/{connection}/models", "admin", { body: {} }),
  route("GET /llm-configs/{localConnection}/download", "builder"),
  route("POST /llm-configs/{localConnection}/download", "admin"),
  route("GET /llm-configs/{connection}", "builder"),
  route("PATCH /llm-configs/{connection}", "admin", { body: named }),
  route("PUT /llm-configs/{connection}", "admin", { body: connection }),
  route("DELETE /llm-configs/{connection}", "admin"),
  action("createConnectionAction", "admin", ["{project}", connection]),
  action("updateConnectionAction", "admin", ["{connection}", named]),
  action("deleteConnectionAction", "admin", ["{connection}"]),

  route("GET /projects/{project}/credentials", "builder", {
    shows: "{credential}",
    hides: "a-token",
  }),
  route("POST /projects/{project}/credentials", "admin", { body: credential }),
  route("GET /credentials/{credential}", "builder", { hides: "a-token" }),
  route("PATCH /credentials/{credential}", "admin", { body: credential }),
  route("PUT /credentials/{credential}", "admin", { body: credential }),
  route("DELETE /credentials/{credential}", "admin"),
  action("createCredentialAction", "admin", ["{project}", credential]),
  action("updateCredentialAction", "admin", ["{credential}", credential]),
  action("deleteCredentialAction", "admin", ["{credential}"]),

  route("GET /projects/{project}/variables", "builder"),
  route("POST /projects/{project}/variables", "builder", { body: { ...named, value: 1 } }),
  route("GET /projects/{project}/variables/{variable}", "builder"),
  route("PUT /projects/{project}/variables/{variable}", "builder", { body: { value: 2 } }),
  route("DELETE /projects/{project}/variables/{variable}", "builder"),
  action("createVariableAction", "builder", ["{project}", "{fresh}", "1"]),
  action("setVariableAction", "builder", ["{project}", "{variable}", "2"]),
  action("deleteVariableAction", "builder", ["{project}", "{variable}"]),

  route("GET /projects/{project}/store", "builder"),
  route("GET /projects/{project}/store/{storeKey}", "builder"),
  route("PUT /projects/{project}/store/{fresh}", "builder", { body: { value: 2 } }),
  route("DELETE /projects/{project}/store/{storeKey}", "builder"),
  action("createStoreEntryAction", "builder", ["{project}", "{fresh}", "1"]),
  action("setStoreEntryAction", "builder", ["{project}", "{fresh}", "2"]),
  action("deleteStoreEntryAction", "builder", ["{project}", "{storeKey}"]),

  route("GET /projects/{project}/members", "builder", { showsAdmins: '"attributes":{' }),
  route("PATCH /projects/{project}/members/{member}", "admin", { body: role }),
  route("DELETE /projects/{project}/members/{member}", "admin"),
  route("GET /projects/{project}/invitations", "admin"),
  route("POST /projects/{project}/invitations", "admin", { body: role }),
  route("DELETE /invitations/{invitation}", "admin"),
  route("GET /projects/{project}/keys", "admin", { hides: "swb_" }),
  route("POST /projects/{project}/keys", "admin", { body: key }),
  route("DELETE /keys/{key}", "admin"),
  route("GET /projects/{project}/audit-log", "admin"),
  route("GET /projects/{project}/sign-on", "admin"),
  route("PUT /projects/{project}/sign-on", "admin", { body: signOn }),
  action("setSignOnRulesAction", "admin", ["{project}", signOn]),
  action("updateMemberAction", "admin", ["{project}", "{member}", role]),
  action("removeMemberAction", "admin", ["{project}", "{member}"]),
  action("leaveProjectAction", "member", ["{spareProject}"]),
  action("createInvitationAction", "admin", ["{project}", role]),
  action("revokeInvitationAction", "admin", ["{invitation}"]),
  action("acceptInvitationAction", "any_key", ["{invitationToken}"]),
  action("createKeyAction", "admin", ["{project}", key]),
  action("revokeKeyAction", "admin", ["{key}"]),
];
