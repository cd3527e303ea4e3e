import type { NodeExecutor } from "@/lib/core/node-context";
import type { StartConfig } from "./definition";

export const executor: NodeExecutor<StartConfig> = {
  run: (_config, { run }) => ({ output: run.input }),
};
