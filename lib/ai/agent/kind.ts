import { objectOf, renameKey } from "@/lib/core/json";
import type { NodeKind } from "@/lib/core/node-definition";
import { objectWith, TEXT } from "@/lib/core/shape";

/** The part of a node's kind that Agent and Super Agent share. */
export const agentKind = {
  pure: false,
  agent: "answers",
  references: ["attachments.*"],
  sources: ["input_fields.*.source"],
  output: ({ output_fields }) => {
    const declared = objectOf(output_fields);
    return objectWith(Object.keys(declared).length > 0 ? declared : { response: TEXT });
  },
  renameOutput: (config, [key], to) => ({
    ...config,
    output_fields: renameKey(objectOf(config.output_fields), String(key), to),
  }),
} satisfies Partial<NodeKind>;
