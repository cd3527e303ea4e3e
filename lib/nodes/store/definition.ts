import { z } from "zod";
import { nodeConfig } from "@/lib/core/node-config";
import type { ConfigProblem, NodeDefinition } from "@/lib/core/node-definition";
import { jsonValue } from "@/lib/core/parse";
import { kind } from "./kind";

const config = nodeConfig({
  operation: z.enum(["get", "set", "delete", "filter_new"]),
  key: z
    .string()
    .min(1, "Name the key, such as: last_export.")
    .describe("Up to 300 characters. It may hold references."),
  value: jsonValue.optional().describe("For `set`: any JSON, up to 256 KB."),
  default: jsonValue.optional().describe("For `get`: what a key with no value gives."),
  items: z.string().optional().describe("For `filter_new`: a reference to a list."),
  by: z.string().min(1).optional().describe("For `filter_new`: the field that identifies an item."),
});

export type StoreConfig = z.infer<typeof config>;

export const storeDefinition: NodeDefinition<StoreConfig> = { ...kind, config, check };

function check({ operation, value, items }: StoreConfig): ConfigProblem[] {
  if (operation === "set" && value === undefined)
    return [{ code: "invalid_value", message: "Give the value to keep.", path: "value" }];
  if (operation === "filter_new" && !items)
    return [{ code: "invalid_value", message: "Name the list to filter.", path: "items" }];
  return [];
}
