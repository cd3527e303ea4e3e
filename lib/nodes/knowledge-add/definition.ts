import { z } from "zod";
import { nodeConfig } from "@/lib/core/node-config";
import type { ConfigProblem, NodeDefinition } from "@/lib/core/node-definition";
import { kind } from "./kind";

const config = nodeConfig({
  collection: z.string().min(1, "Pick the collection to add to.").describe("Its name or id."),
  source: z.string().nullish().describe("A reference to a file. Give this or `text`."),
  text: z.string().nullish(),
  path: z
    .string()
    .nullish()
    .describe("The document's path. For a file, it defaults to the file's name."),
  url: z.string().nullish().describe("The address that citations link to."),
  groups: z.array(z.string()).nullish().describe("The groups that may find the document."),
});

export type KnowledgeAddConfig = z.infer<typeof config>;

function check({ source, text, path }: KnowledgeAddConfig): ConfigProblem[] {
  const code = "invalid_config";
  if (Boolean(source) === Boolean(text))
    return [{ code, message: "Give either a file or a text.", path: "source" }];
  return text && !path
    ? [{ code, message: "Give the text a path, such as faq.md.", path: "path" }]
    : [];
}

export const knowledgeAddDefinition: NodeDefinition<KnowledgeAddConfig> = {
  ...kind,
  config,
  check,
};
