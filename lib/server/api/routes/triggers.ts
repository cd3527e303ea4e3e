import { z } from "zod";
import { deliver, deliveryQuerySchema } from "@/lib/features/triggers/deliver";
import {
  listTriggers,
  rotateTrigger,
  switchSchema,
  switchTrigger,
} from "@/lib/features/triggers/triggers";
import { deliveryViewSchema, triggerViewSchema } from "@/lib/features/triggers/views";
import { listRoute, route, type Route } from "../route";

const input = z.looseObject({}).describe("The run's input: the fields of the workflow's Start.");

export const triggerRoutes: Route[] = [
  listRoute("GET /workflows/{id}/triggers", {
    id: "listTriggers",
    summary: "List a workflow's triggers",
    description: "Those of the published version, and those that only the draft has.",
    access: "builder",
    item: triggerViewSchema,
    order: ({ id }) => [id],
    handle: ({ actor, id }) => listTriggers(actor, id),
  }),
  route("PATCH /workflows/{id}/triggers/{trigger_id}", {
    id: "switchTrigger",
    summary: "Switch a trigger on or off",
    description: "The document does not change, and the switch outlasts a publish.",
    access: "builder",
    body: switchSchema,
    reply: triggerViewSchema,
    handle: ({ actor, id, trigger_id, body }) => switchTrigger(actor, id, trigger_id, body),
  }),
  route("POST /workflows/{id}/triggers/{trigger_id}/rotate", {
    id: "rotateTrigger",
    summary: "Give a webhook a new address",
    description: "The old one stops working at once.",
    access: "builder",
    reply: triggerViewSchema,
    handle: ({ actor, id, trigger_id }) => rotateTrigger(actor, id, trigger_id),
  }),
  route("POST /api/hooks/{token}", {
    id: "deliverWebhook",
    summary: "Start a run through a webhook",
    description:
      "The token is the only key. A webhook with a credential also needs a signature. A list, XML, text or a file fills one field of Start. A redelivery gets the first run's id.",
    access: "public",
    atRoot: true,
    query: deliveryQuerySchema,
    body: input,
    otherBodies: { "application/x-www-form-urlencoded": input, "multipart/form-data": input },
    status: 202,
    bareReply:
      "With `reply: output`, the run's output. Or the answer to Slack's challenge or GitHub's ping.",
    reply: deliveryViewSchema,
    handle: ({ token, query, request }) => deliver(token, request, query),
  }),
];
