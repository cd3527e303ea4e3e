import { z } from "zod";
import { nodeConfig } from "@/lib/core/node-config";
import type { NodeDefinition } from "@/lib/core/node-definition";
import { jsonValue } from "@/lib/core/parse";
import { kind } from "./kind";

const config = nodeConfig({
  file_name: z.string().min(1, "Name the file, such as: report.xlsx."),
  format: z
    .enum(["csv", "xlsx", "text", "base64"])
    .optional()
    .describe("Without it, `.xlsx` and `.csv` names make tables, and others text."),
  content: jsonValue
    .refine((content) => content !== "", "Say what the file holds.")
    .describe("Rows, a text or base64, as `format` says."),
  columns: z.array(z.string()).min(1).optional().describe("The keys to write, in order."),
});

export type MakeFileConfig = z.infer<typeof config>;
export type FileFormat = NonNullable<MakeFileConfig["format"]>;

export const makeFileDefinition: NodeDefinition<MakeFileConfig> = { ...kind, config };
