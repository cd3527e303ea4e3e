import type { Command } from "commander";
import type { ResetOptions } from "./reset-account";

export function addResetPasswordCommand(program: Command): void {
  program
    .command("reset-password")
    .description("give an account a new password, print it, and end the account's sessions")
    .argument("[email]", "the account (default: the instance admin)")
    .option("--stdin", "read the password from standard input, or ask for it at a terminal")
    .action(async (email: string | undefined, options: ResetOptions) => {
      const { resetAccount } = await import("./reset-account");
      await resetAccount(email, options);
    });
}
