import {
  deleteSlack,
  getSlack,
  saveSchema,
  saveSlack,
} from "@/lib/features/channels/slack/settings";
import { slackSchema } from "@/lib/features/channels/slack/views";
import { route, type Route } from "../route";

export const slackRoutes: Route[] = [
  route("GET /projects/{id}/slack", {
    id: "getSlack",
    summary: "Read the manifest of a project's Slack app, and the state of its connection",
    access: "admin",
    reply: slackSchema,
    handle: ({ actor, id }) => getSlack(actor, id),
  }),
  route("PUT /projects/{id}/slack", {
    id: "saveSlack",
    summary: "Set the app's tokens, and the workflow that answers",
    access: "admin",
    body: saveSchema,
    reply: slackSchema,
    handle: ({ actor, id, body }) => saveSlack(actor, id, body),
  }),
  route("DELETE /projects/{id}/slack", {
    id: "deleteSlack",
    summary: "Disconnect from Slack, and forget the tokens",
    access: "admin",
    handle: ({ actor, id }) => deleteSlack(actor, id),
  }),
];
