import type { Command } from "commander";
import type { RunOptions } from "./run/run-workflow";
import { withServerOptions } from "./server-options";

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function addRunCommand(program: Command): void {
  withServerOptions(program.command("run"))
    .description("run a published workflow, or a workflow file, once")
    .argument("<workflow>", "a slug, or the path of a JSON or YAML file")
    .option("-m, --message <text>", "the input, for a workflow that takes a message")
    .option("-i, --input <json>", "the input, as a JSON object")
    .option("-a, --attach <file>", "a file for a file field, or to attach (repeatable)", collect)
    .option("--user <id>", "the end user to run it as")
    .option("--json", "print the whole execution, not just the answer")
    .action(async (workflow: string, options: RunOptions) => {
      const { runWorkflow } = await import("./run/run-workflow");
      await runWorkflow(workflow, options);
    });
}
