import { z } from "zod";
import { nodeConfig } from "@/lib/core/node-config";
import type { ConfigProblem, NodeDefinition } from "@/lib/core/node-definition";
import { kind } from "./kind";
import { MOST_SECONDS, SECONDS_RULE, secondsIn, TIME_RULE, timeIn } from "./time";

const config = nodeConfig({
  seconds: z
    .union([z.number(), z.string()])
    .optional()
    .describe("How long to wait. It may be a reference."),
  until: z.string().optional().describe("An ISO time with its offset."),
  callback: z.boolean().default(false).describe("Waits for a call of its address."),
  timeout_seconds: z
    .number()
    .positive()
    .max(MOST_SECONDS)
    .nullish()
    .describe("For a callback. Without it, the run waits for ever."),
});

export type WaitConfig = z.infer<typeof config>;

export const waitDefinition: NodeDefinition<WaitConfig> = { ...kind, config, check };

function check({ seconds, until, callback, timeout_seconds }: WaitConfig): ConfigProblem[] {
  const problem = (path: string, message: string): ConfigProblem[] => [
    { code: "invalid_value", message, path },
  ];
  const isFixed = (value?: string | number): value is string | number =>
    value !== undefined && !String(value).includes("{{");
  if ([seconds !== undefined, until !== undefined, callback].filter(Boolean).length !== 1)
    return problem("seconds", "Give exactly one of seconds, until and callback.");
  if (timeout_seconds && !callback)
    return problem("timeout_seconds", "Only a wait for a callback has a timeout.");
  if (isFixed(seconds) && secondsIn(seconds) === null)
    return problem("seconds", `seconds ${SECONDS_RULE}.`);
  return isFixed(until) && timeIn(until) === null ? problem("until", `until ${TIME_RULE}.`) : [];
}
