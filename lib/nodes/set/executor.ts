import type { NodeExecutor } from "@/lib/core/node-context";
import type { SetConfig } from "./definition";

export const executor: NodeExecutor<SetConfig> = {
  run: ({ values }, { scope }) => ({ output: scope.value(values) }),
};
