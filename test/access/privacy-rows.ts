import { action, route, type Row } from "./row";

export const privacyRows: Row[] = [
  route("GET /projects/{project}/users/{member}/data", "admin"),
  route("GET /projects/{project}/users/{member}/data/summary", "admin"),
  route("DELETE /projects/{project}/users/{member}/data", "admin"),
  action("erasePersonAction", "admin", ["{project}", "{member}", {}]),
  route("DELETE /executions/{ownWaitingRun}", "admin"),
  action("deleteRunAction", "admin", ["{ownWaitingRun}"]),
  route("GET /projects/{project}/retention", "admin"),
  route("PUT /workflows/{published}/retention", "admin", { body: { days: 7 } }),
  action("setRetentionAction", "admin", ["{published}", 7]),
];
