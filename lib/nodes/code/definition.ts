import { z } from "zod";
import { nodeConfig } from "@/lib/core/node-config";
import type { ConfigProblem, NodeDefinition } from "@/lib/core/node-definition";
import { kind } from "./kind";
import { nodesReadBy, renameInCode, syntaxFault } from "./source";

const MAX_CODE_LENGTH = 200_000;

const config = nodeConfig({ code: z.string().min(1).max(MAX_CODE_LENGTH) });

export type CodeConfig = z.infer<typeof config>;

export const codeDefinition: NodeDefinition<CodeConfig> = {
  ...kind,
  config,
  script: { path: "code", reads: nodesReadBy, rename: renameInCode },
  check: ({ code }) => syntaxProblems(code),
};

function syntaxProblems(code: string): ConfigProblem[] {
  const fault = syntaxFault(code);
  if (!fault) return [];
  const message = `The code has a syntax error on line ${fault.line}: ${fault.message}.`;
  return [{ code: "invalid_code", message, path: "code" }];
}
