import { StepError, WORKFLOW_FAILED } from "@/lib/core/errors";
import { abridged } from "@/lib/core/json";
import type { NodeExecutor } from "@/lib/core/node-context";
import type { FailConfig } from "./definition";

const LONGEST_MESSAGE = 2000;

export const executor: NodeExecutor<FailConfig> = {
  run: ({ message }, { scope }) => {
    const text = scope.text(message).trim() || "The workflow failed, and gave no reason.";
    throw new StepError(WORKFLOW_FAILED, abridged(text, LONGEST_MESSAGE));
  },
};
