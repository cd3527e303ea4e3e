import { z } from "zod";
import { nodeConfig } from "@/lib/core/node-config";
import type { ConfigProblem, NodeDefinition } from "@/lib/core/node-definition";
import { kind } from "./kind";
import { readsIn } from "./reads";
import { markForReview, returnedShape, reviewNote, syntaxFault } from "./source";

const MAX_CODE_LENGTH = 200_000;

const config = nodeConfig({
  code: z
    .string()
    .min(1)
    .max(MAX_CODE_LENGTH)
    .describe("The body of a function. The object that it returns is the output."),
});

export type CodeConfig = z.infer<typeof config>;

export const codeDefinition: NodeDefinition<CodeConfig> = {
  ...kind,
  config,
  script: { path: "code", reads: readsIn, output: returnedShape, markForReview },
  check: ({ code }) => [...syntaxProblems(code), ...reviewProblems(code)],
};

function syntaxProblems(code: string): ConfigProblem[] {
  const fault = syntaxFault(code);
  if (!fault) return [];
  const message = `The code has a syntax error on line ${fault.line}: ${fault.message}.`;
  return [{ code: "invalid_code", message, path: "code" }];
}

function reviewProblems(code: string): ConfigProblem[] {
  const note = reviewNote(code);
  if (note === undefined) return [];
  const message = `A rename could not be followed through this code: ${note} Check the code, then delete the comment that says so.`;
  return [{ code: "unchecked_rename", message, path: "code" }];
}
