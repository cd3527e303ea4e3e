import type { NodeExecutor } from "@/lib/core/node-context";
import type { EndConfig } from "./definition";

export const executor: NodeExecutor<EndConfig> = {
  run: ({ output }, { scope, previous }) => ({
    output: output === undefined || output === null ? previous : scope.value(output),
  }),
};
