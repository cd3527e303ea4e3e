import nodeModule from "node:module";
import path from "node:path";
import { Command, Option } from "commander";
import { messageOf, StartError } from "@/lib/core/errors";
import { packageRoot } from "@/lib/platform/settings/package-root";
import manifest from "@/package.json";
import type { EvaluateOptions } from "./evaluate/evaluate";
import type { SyncOptions } from "./knowledge/sync";
import type { ResetOptions } from "./reset-account";
import type { RunOptions } from "./run/run-workflow";
import { withServerOptions } from "./server-options";
import type { StartOptions } from "./start";
import type { TestOptions } from "./test/run-tests";
import type { ExportOptions } from "./transfer/export-files";
import type { ImportOptions } from "./transfer/import-files";
import type { ValidateOptions } from "./transfer/validate-files";
import type { WorkerOptions } from "./worker";

const PATHS = "JSON or YAML files, or folders or zips of them";

/** Node has it from version 22 on. */
const { enableCompileCache } = nodeModule as { enableCompileCache?: (folder: string) => unknown };

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

// Each command imports its work only when it is chosen, so that --help is quick.
const program = new Command("switchboard")
  .description(manifest.description)
  .version(manifest.version)
  .hook("preAction", (_program, command) => {
    // Keeping compiled code costs memory, which a server would hold for good.
    // Node's default folder for it is the temporary one, where other users can write.
    if (command.name() !== "start" && command.name() !== "worker")
      enableCompileCache?.(path.join(packageRoot(), "dist", "compiled"));
  });

program
  .command("start")
  .description("serve the pages and the API, and run executions")
  .option("-p, --port <port>", "the port to listen on, in place of PORT")
  .option("--host <host>", "the address to listen on, in place of SWITCHBOARD_HOST")
  .option("--no-pages", "serve the API alone")
  .addOption(new Option("--dev", "compile the pages as they change").hideHelp())
  .action(async (options: StartOptions) => {
    const { start } = await import("./start");
    await start(options);
  });

program
  .command("worker")
  .description("run executions, and serve no pages")
  .option("-p, --port <port>", "answer /api/health on this port")
  .action(async (options: WorkerOptions) => {
    const { worker } = await import("./worker");
    await worker(options);
  });

withServerOptions(program.command("run"))
  .description("run a published workflow, or a workflow file, once")
  .argument("<workflow>", "a slug, or the path of a JSON or YAML file")
  .option("-m, --message <text>", "the input, for a workflow that takes a message")
  .option("-i, --input <json>", "the input, as a JSON object")
  .option("-a, --attach <file>", "a file for a file field, or to attach (repeatable)", collect)
  .option("--user <id>", "the end user to run it as")
  .option("--group <name>", "a group that the user is in (repeatable)", collect)
  .option("--json", "print the whole execution, not just the answer")
  .action(async (workflow: string, options: RunOptions) => {
    const { runWorkflow } = await import("./run/run-workflow");
    await runWorkflow(workflow, options);
  });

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
  .option("--publish", "publish them too, if the tests pass")
  .option("--force", "publish although tests fail")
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

withServerOptions(program.command("test"))
  .description("run the tests of drafts, and of the published workflows that reach them")
  .argument("[workflows...]", "slugs (default: all of the project's)")
  .option("--junit <file>", "write the results there as JUnit XML")
  .option("--json", "print the results as JSON")
  .action(async (workflows: string[], options: TestOptions) => {
    const { runTests } = await import("./test/run-tests");
    await runTests(workflows, options);
  });

withServerOptions(program.command("eval"))
  .description("run an evaluation set, and fail if a case is wrong")
  .argument("<set>", "its name or id")
  .option("--cases <file>", "first make the set's cases those of this CSV, besides any from runs")
  .option("--workflow <slug>", "with --cases: the workflow to ask, if the set must be made")
  .option("--draft [slugs...]", "let these drafts stand in (default: all that are unpublished)")
  .option("--connection <name>", "try this model connection")
  .option("--judge <name>", "the connection that judges rubrics (default: the project's)")
  .option("--concurrency <count>", "how many cases run at once (default: 4)")
  .option("--min-accuracy <percent>", "fail only below this accuracy")
  .option("--baseline [id]", "fail only if a case is lost since then (default: as last published)")
  .option("--json", "print the figures, the wrong cases and the changes as JSON")
  .action(async (set: string, options: EvaluateOptions) => {
    const { evaluate } = await import("./evaluate/evaluate");
    await evaluate(set, options);
  });

withServerOptions(program.command("knowledge").description("work on collections").command("sync"))
  .description("make a collection mirror a folder, deletions too")
  .argument("<folder>", "the folder, with all below it")
  .option("--collection <name or id>", "made if it is missing (default: the folder's name)")
  .option("--groups <names>", "keep the documents to these groups, separated by commas")
  .option("--dry-run", "list the changes, and make none")
  .option("--allow-empty", "let an empty folder delete every document")
  .action(async (folder: string, options: SyncOptions) => {
    const { syncFolder } = await import("./knowledge/sync");
    await syncFolder(folder, options);
  });

program
  .command("sign-in-link")
  .description("print a link that signs an account in once, with no password and no provider")
  .argument("[email]", "the account (default: the instance admin)")
  .action(async (email: string | undefined) => {
    const { printSignInLink } = await import("./reset-account");
    await printSignInLink(email);
  });

program
  .command("reset-password")
  .description("give an account a new password, print it, and end the account's sessions")
  .argument("[email]", "the account (default: the instance admin)")
  .option("--stdin", "read the password from standard input, or ask for it at a terminal")
  .action(async (email: string | undefined, options: ResetOptions) => {
    const { resetAccount } = await import("./reset-account");
    await resetAccount(email, options);
  });

program
  .command("backup")
  .description("write everything to one zip file, whether or not a server is up")
  .argument("<file>", "the file to write")
  .option("--replace", "overwrite the file if it exists")
  .option("--no-secret", "leave out the generated secret")
  .action(async (file: string, options: { replace?: boolean; secret: boolean }) => {
    const { backUpInstance } = await import("./backup-instance");
    await backUpInstance({ file, ...options });
  });

program
  .command("restore")
  .description("load a backup into a database that no server is using")
  .argument("<file>", "the backup")
  .option("--replace", "delete the instance that the database holds")
  .option("--resume", "do not hold its triggers and unfinished runs")
  .action(async (file: string, options: { replace?: boolean; resume?: boolean }) => {
    const { restoreInstance } = await import("./backup-instance");
    await restoreInstance({ file, ...options });
  });

program
  .command("resume")
  .description("let the triggers and unfinished runs of a restored instance go on")
  .action(async () => {
    const { resume } = await import("./resume");
    await resume();
  });

try {
  await program.parseAsync();
} catch (error) {
  const { isPassingFault } = await import("@/lib/platform/db/outage");
  if (error instanceof StartError) console.error(error.message);
  else if (!isPassingFault(error)) console.error(error);
  else console.error(`Cannot use the database: ${messageOf(error).trim().split("\n").at(-1)}`);
  process.exitCode = 1;
}

// Libraries leave timers behind, so the process is ended, once a slow pipe has taken all output.
for (const stream of [process.stdout, process.stderr]) {
  await new Promise((resolve) => stream.write("", resolve));
}
process.exit();
