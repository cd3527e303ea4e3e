import { z } from "zod";
import { nodeConfig } from "@/lib/core/node-config";
import type { NodeDefinition } from "@/lib/core/node-definition";
import { jsonValue } from "@/lib/core/parse";
import { kind } from "./kind";

const config = nodeConfig({
  file_name: z.string().min(1, "Name the file, such as: report.xlsx."),
  format: z.enum(["csv", "xlsx", "text", "base64"]).optional(),
  content: jsonValue.refine((content) => content !== "", "Say what the file holds."),
  columns: z.array(z.string()).min(1).optional(),
});

export type MakeFileConfig = z.infer<typeof config>;
export type FileFormat = NonNullable<MakeFileConfig["format"]>;

export const makeFileDefinition: NodeDefinition<MakeFileConfig> = { ...kind, config };
