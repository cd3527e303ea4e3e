import { Command, Option } from "commander";
import { StartError } from "@/lib/core/errors";
import manifest from "@/package.json";
import { addBackupCommands } from "./backup";
import { addResetPasswordCommand } from "./reset-password";
import { addRunCommand } from "./run";
import type { StartOptions } from "./start";
import { addTestCommand } from "./test";
import { addTransferCommands } from "./transfer";
import type { WorkerOptions } from "./worker";

// Each command imports its work only when it is chosen, so that --help is quick.
const program = new Command("switchboard")
  .description(manifest.description)
  .version(manifest.version);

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

addRunCommand(program);
addTransferCommands(program);
addTestCommand(program);
addResetPasswordCommand(program);
addBackupCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof StartError ? error.message : error);
  process.exitCode = 1;
}

// Libraries leave timers behind, so the process is ended, once a slow pipe has taken all output.
for (const stream of [process.stdout, process.stderr]) {
  await new Promise((resolve) => stream.write("", resolve));
}
process.exit();
