import { action, route, type Row } from "./row";

const body = { bot_token: "{botToken}", app_token: "{appToken}", workflow_id: "{door}" };

export const slackRows: Row[] = [
  route("PUT /projects/{project}/slack", "admin", { body, hides: "{botToken}" }),
  action("saveSlackAction", "admin", ["{project}", body], { hides: "{appToken}" }),
  route("GET /projects/{project}/slack", "admin", { hides: "{botToken}" }),
  route("DELETE /projects/{project}/slack", "admin"),
  action("deleteSlackAction", "admin", ["{project}"]),
];
