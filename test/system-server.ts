// Runs a server from a system package on loopback, with its files in a folder of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export function systemProgram(name: string, debianPackage: string): string {
  const folders = [...(process.env.PATH ?? "").split(path.delimiter), "/usr/sbin"];
  const found = folders.map((folder) => path.join(folder, name)).find(existsSync);
  if (found) return found;
  throw new Error(
    `This test needs ${name}. On Debian or Ubuntu: apt-get install --no-install-recommends ${debianPackage}`,
  );
}

/** Under root, a server enters it as another user. */
export function serverFolder(): string {
  const folder = mkdtempSync(path.join(tmpdir(), "switchboard-server-"));
  chmodSync(folder, 0o755);
  return folder;
}

/** Returns once the server greets on `port`, with the way to stop it and remove its folder. */
export async function serve(command: string[], port: number, folder: string) {
  // The shell ends the server when its input closes, which it does however the tests end.
  const script = '"$@" & server=$!; read _; kill $server; wait';
  const child = spawn("sh", ["-c", script, "sh", ...command], { stdio: "pipe" });
  const exited = once(child, "exit");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  const stop = async () => {
    child.stdin.end();
    await exited;
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  for (const deadline = Date.now() + 45_000; !(await greets(port)); await sleep(50)) {
    if (Date.now() < deadline) continue;
    await stop();
    throw new Error(`${command[0]} did not start: ${output}`);
  }
  return stop;
}

async function greets(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "data", { signal: AbortSignal.timeout(10_000) })
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
