import { z } from "zod";
import { nodeConfig, type NodeDefinition } from "@/lib/core/node-definition";

const config = nodeConfig({
  source: z.string().min(1, "Pick the file to read, such as input.document."),
});

export type ExtractConfig = z.infer<typeof config>;

export const extractDefinition: NodeDefinition<ExtractConfig> = {
  label: "Extract",
  summary: "Reads the text of a document, or the rows of a spreadsheet.",
  config,
  pure: false,
  references: ["source"],
  outputs: () => ["text", "tables", "name", "media_type"],
};
