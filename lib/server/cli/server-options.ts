import type { Command } from "commander";

export interface ServerOptions {
  project?: string;
  url?: string;
  key?: string;
}

/** For a command that works on a project, through `connect`. */
export function withServerOptions(command: Command): Command {
  return command
    .option("--project <name or id>", "the project, when there are several")
    .option("--url <url>", "a server to use, in place of the one on this machine")
    .option("--key <key>", "the key for --url (default: SWITCHBOARD_ADMIN_KEY)");
}
