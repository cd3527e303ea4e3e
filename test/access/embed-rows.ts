// Embedded chats and spending caps. What a chat's own tokens may do is tested beside its feature.
import { action, route, type Row } from "./row";

const sites = { origins: ["https://intranet.example.com"] };
const cap = { scope: "external", subject: "nobody", amount: 5 };

export const embedRows: Row[] = [
  route("GET /workflows/{workflow}/embed", "admin"),
  route("PUT /workflows/{published}/embed", "admin", { body: sites }),
  route("POST /workflows/{embedded}/embed/secret", "admin"),
  route("DELETE /workflows/{embedded}/embed", "admin"),
  action("setEmbedAction", "admin", ["{published}", sites]),
  action("replaceEmbedSecretAction", "admin", ["{embedded}"]),
  action("removeEmbedAction", "admin", ["{embedded}"]),

  route("GET /projects/{project}/spending", "admin"),
  route("PUT /projects/{project}/spending/caps", "admin", { body: cap }),
  action("setCapAction", "admin", ["{project}", cap]),
];
