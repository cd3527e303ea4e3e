import { z } from "zod";
import { deliveryQuerySchema } from "@/lib/features/triggers/deliver";
import { switchSchema } from "@/lib/features/triggers/triggers";
import { deliveryViewSchema, triggerViewSchema } from "@/lib/features/triggers/views";
import { pageQuerySchema } from "../paging";
import { listOf } from "./lists";
import type { Operation } from "./operation";

const TRIGGERS = "/api/v1/workflows/{id}/triggers";

const input = z.looseObject({}).describe("The run's input: the fields of the workflow's Start.");

export const triggerOperations: Operation[] = [
  {
    method: "GET",
    path: TRIGGERS,
    id: "listTriggers",
    summary: "List a workflow's triggers",
    description: "Those of the published version, and those that only the draft has.",
    access: "builder",
    query: pageQuerySchema,
    reply: listOf(triggerViewSchema),
  },
  {
    method: "PATCH",
    path: `${TRIGGERS}/{trigger_id}`,
    id: "switchTrigger",
    summary: "Switch a trigger on or off",
    description: "The document does not change, and the switch outlasts a publish.",
    access: "builder",
    body: switchSchema,
    reply: triggerViewSchema,
  },
  {
    method: "POST",
    path: `${TRIGGERS}/{trigger_id}/rotate`,
    id: "rotateTrigger",
    summary: "Give a webhook a new address",
    description: "The old one stops working at once.",
    access: "builder",
    reply: triggerViewSchema,
  },
  {
    method: "POST",
    path: "/api/hooks/{token}",
    id: "deliverWebhook",
    summary: "Start a run through a webhook",
    description:
      "The token is the only key. A webhook with a credential also needs the HMAC-SHA256 of the body, as in `X-Signature-256: sha256=<hex>`. A redelivery gets the first run's id.",
    access: "public",
    query: deliveryQuerySchema,
    body: input,
    otherBodies: { "application/x-www-form-urlencoded": input, "multipart/form-data": input },
    status: 202,
    reply: deliveryViewSchema,
  },
];
