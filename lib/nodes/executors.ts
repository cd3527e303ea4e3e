import type { NodeExecutor, NodeExecutors } from "@/lib/core/node-context";
import { definitions } from "./definitions";

async function load(type: string): Promise<[string, NodeExecutor]> {
  const folder = type.replaceAll("_", "-");
  const { executor } = (await import(`./${folder}/executor.ts`)) as { executor: NodeExecutor };
  return [type, executor];
}

export const executors: NodeExecutors = Object.fromEntries(
  await Promise.all(Object.keys(definitions).map(load)),
);
