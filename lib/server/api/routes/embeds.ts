import {
  getEmbed,
  removeEmbed,
  replaceEmbedSecret,
  setEmbed,
  setEmbedSchema,
} from "@/lib/features/embed/embeds";
import { embedSchema } from "@/lib/features/embed/views";
import { route, type Route } from "../route";

export const embedRoutes: Route[] = [
  route("GET /workflows/{id}/embed", {
    id: "getEmbed",
    summary: "Read where a workflow's chat may be embedded",
    access: "admin",
    reply: embedSchema,
    handle: ({ actor, id }) => getEmbed(actor, id),
  }),
  route("PUT /workflows/{id}/embed", {
    id: "setEmbed",
    summary: "Let other sites embed a workflow's chat",
    description: "The first reply has the secret with which their servers sign tokens.",
    access: "admin",
    body: setEmbedSchema,
    reply: embedSchema,
    handle: ({ actor, id, body }) => setEmbed(actor, id, body),
  }),
  route("POST /workflows/{id}/embed/secret", {
    id: "replaceEmbedSecret",
    summary: "Replace the secret of an embedded chat",
    access: "admin",
    reply: embedSchema,
    handle: ({ actor, id }) => replaceEmbedSecret(actor, id),
  }),
  route("DELETE /workflows/{id}/embed", {
    id: "removeEmbed",
    summary: "Switch an embedded chat off",
    access: "admin",
    handle: ({ actor, id }) => removeEmbed(actor, id),
  }),
];
