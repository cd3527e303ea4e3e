import type { Command } from "commander";
import { withServerOptions } from "./server-options";
import type { TestOptions } from "./test/run-tests";

export function addTestCommand(program: Command): void {
  withServerOptions(program.command("test"))
    .description("run the tests of drafts, and of the published workflows that reach them")
    .argument("[workflows...]", "slugs (default: all of the project's)")
    .option("--junit <file>", "write the results there as JUnit XML")
    .option("--json", "print the results as JSON")
    .action(async (workflows: string[], options: TestOptions) => {
      const { runTests } = await import("./test/run-tests");
      await runTests(workflows, options);
    });
}
