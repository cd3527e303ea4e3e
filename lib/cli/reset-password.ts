import type { Command } from "commander";

export function addResetPasswordCommand(_program: Command): void {}
