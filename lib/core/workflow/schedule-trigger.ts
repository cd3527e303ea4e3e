import { z } from "zod";
import { closedObject, jsonObject } from "../parse";
import { cronFault, isTimeZone } from "./cron";
import { triggerId, type TriggerDefinition } from "./trigger-definition";

const schema = closedObject({
  id: triggerId,
  type: z.literal("schedule"),
  cron: z
    .string()
    .trim()
    .max(200, { abort: true })
    .superRefine((cron, context) => {
      const message = cronFault(cron);
      if (message) context.addIssue({ code: "custom", message });
    })
    .describe("Minute, hour, day of the month, month and day of the week."),
  timezone: z
    .string()
    .refine(isTimeZone, "must be a known time zone, such as Europe/Berlin or UTC")
    .default("UTC"),
  input: jsonObject.nullish().describe("The input of every run."),
});

export const schedule: TriggerDefinition<z.infer<typeof schema>> = {
  schema,
  timing: ({ cron, timezone }) => ({ cron, timezone }),
  input: ({ input }) => input ?? {},
};
