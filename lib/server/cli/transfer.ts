import { Option, type Command } from "commander";
import { withServerOptions } from "./server-options";
import type { ExportOptions } from "./transfer/export-files";
import type { ImportOptions } from "./transfer/import-files";
import type { ValidateOptions } from "./transfer/validate-files";

const PATHS = "JSON or YAML files, or folders or zips of them";

export function addTransferCommands(program: Command): void {
  program
    .command("validate")
    .description("check workflow files, with no server or database")
    .argument("<paths...>", PATHS)
    .option("--partial", "let the files call workflows that are not among them")
    .option("--json", "print the problems as JSON")
    .action(async (paths: string[], options: ValidateOptions) => {
      const { validatePaths } = await import("./transfer/validate-files");
      await validatePaths(paths, options);
    });

  withServerOptions(program.command("export"))
    .description("write a project's workflows as files, one each")
    .argument("[workflow]", "a slug: only this workflow, with all that it calls")
    .option("-o, --out <folder>", "where to write them", "workflows")
    .addOption(new Option("--format <format>").choices(["yaml", "json"]).default("yaml"))
    .option("--published", "the published versions, in place of the drafts")
    .action(async (workflow: string | undefined, options: ExportOptions) => {
      const { exportFiles } = await import("./transfer/export-files");
      await exportFiles(workflow, options);
    });

  withServerOptions(program.command("import"))
    .description("create or update workflows from files, by slug: all or nothing")
    .argument("<paths...>", PATHS)
    .option("--dry-run", "show the difference, and change nothing")
    .option("--publish", "publish them too")
    .option("--note <text>", "the note of the versions that are published")
    .option("--allow-problems", "keep drafts that have problems, in place of refusing")
    .option("--json", "print the report as JSON")
    .action(async (paths: string[], options: ImportOptions) => {
      const { importFiles } = await import("./transfer/import-files");
      await importFiles(paths, options);
    });

  program
    .command("schema")
    .description("print the JSON Schema of a workflow file, for editors")
    .action(async () => {
      const { documentSchema } = await import("@/lib/features/transfer/document-schema");
      console.log(JSON.stringify(documentSchema(), null, 2));
    });
}
