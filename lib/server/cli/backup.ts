import type { Command } from "commander";

export function addBackupCommands(program: Command): void {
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
    .action(async (file: string, options: { replace?: boolean }) => {
      const { restoreInstance } = await import("./backup-instance");
      await restoreInstance({ file, ...options });
    });
}
