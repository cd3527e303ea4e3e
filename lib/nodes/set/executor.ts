import type { NodeExecutor } from "@/lib/core/node-context";
import type { SetConfig } from "./definition";

export const setExecutor: NodeExecutor<SetConfig> = {
  run: ({ values }, { scope }) => ({ output: scope.value(values) }),
};
