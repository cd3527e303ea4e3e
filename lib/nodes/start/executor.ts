import type { NodeExecutor } from "@/lib/contract/node-context";
import type { StartConfig } from "./definition";

export const startExecutor: NodeExecutor<StartConfig> = {
  run: (_config, { run }) => ({ output: run.input }),
};
