import { z } from "zod";
import { nodeConfig } from "@/lib/core/node-config";
import type { NodeDefinition } from "@/lib/core/node-definition";
import { jsonObject } from "@/lib/core/parse";
import { kind } from "./kind";

export const MOST_ITEMS = 10_000;
const MOST_AT_ONCE = 1000;

const config = nodeConfig({
  source: z
    .string()
    .min(1, "Pick the list to go through, such as input.orders.")
    .describe("A reference to the list, without braces."),
  workflow_id: z
    .string()
    .min(1, "Pick the workflow to run for each item.")
    .describe("The id or slug of the workflow to run."),
  item_field: z
    .string()
    .min(1)
    .nullish()
    .describe("The input field that gets the item. Without it, the item is the whole input."),
  input: z
    .union([jsonObject, z.string()], "must be an object, or a reference to one")
    .nullish()
    .describe("Replaces `item_field`. Its references may read `item` and `index`."),
  concurrency: z
    .int()
    .min(1)
    .max(MOST_AT_ONCE)
    .default(10)
    .describe("The items that run or wait at once."),
  max_items: z
    .int()
    .min(1)
    .max(MOST_ITEMS)
    .default(1000)
    .describe("A longer list fails before any item starts."),
  on_item_error: z
    .enum(["fail", "continue"])
    .default("fail")
    .describe("Whether a failed item cancels the rest and fails the step."),
});

export type ForEachConfig = z.infer<typeof config>;

export const forEachDefinition: NodeDefinition<ForEachConfig> = {
  ...kind,
  config,
  check: ({ input, item_field }) => {
    const message = "Give either input or item_field. In input, the item is {{ item }}.";
    return input && item_field ? [{ code: "invalid_value", message, path: "item_field" }] : [];
  },
};
