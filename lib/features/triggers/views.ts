import { z } from "zod";
import { TRIGGER_TYPES } from "@/lib/core/trigger-types";
import { noticeKeys } from "@/lib/core/view-schemas";

export const triggerViewSchema = z.object({
  id: z.string(),
  type: z.enum(TRIGGER_TYPES),
  state: z
    .enum(["live", "off", "draft"])
    .describe("`draft`: switched on, but not in a published version."),
  enabled: z.boolean(),
  url: z.string().nullable().describe("A webhook's address, once it has been published."),
  timezone: z.string().nullable().describe("A schedule's."),
  next_firings: z.array(z.iso.datetime()).describe("Of a live schedule."),
  last_run: z
    .object({ id: z.string(), status: z.string(), started_at: z.iso.datetime() })
    .nullable(),
  last_skip: z
    .object({ at: z.iso.datetime(), reason: z.string() })
    .nullable()
    .describe("The latest firing or delivery that started nothing."),
});

export type TriggerView = z.infer<typeof triggerViewSchema>;

export const deliveryViewSchema = z.object({
  id: z.string().describe("The run's."),
  status: z.string(),
  output: z.unknown().optional().describe("With `wait=true` only, as is `error`."),
  error: z.object(noticeKeys).nullish(),
});

export type DeliveryView = z.infer<typeof deliveryViewSchema>;
