// Programs that are installed outside the project, for comparison. docs/figures.md says how to install them.
import { type ChildProcess, execFile, spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { messageOf } from "@/lib/core/errors";

const START_TIMEOUT_MS = 300_000;
const POLL_MS = 25;

export interface Program {
  /** Both streams so far. */
  output(): string;
  exited: Promise<unknown>;
}

export interface Peer extends Program {
  child: ChildProcess;
  stop(): Promise<void>;
}

/** Why this package may not be started from this folder, if there is a reason. */
export function peerRefusal(folder: string, name: string): string | undefined {
  const others = Object.keys(networkInterfaces()).filter((found) => found !== "lo");
  if (others.length > 0) {
    return `${name} may call its makers, so it runs only where loopback is the one network interface. This process also has ${others.join(", ")}. docs/figures.md has the command.`;
  }
  if (!existsSync(fileOf(folder, name, "package.json"))) {
    return `${folder} has no node_modules/${name}. docs/figures.md says how to install it.`;
  }
}

export function fileOf(folder: string, name: string, file: string): string {
  return path.resolve(folder, "node_modules", name, file);
}

export function versionOf(folder: string, name: string): string {
  return JSON.parse(readFileSync(fileOf(folder, name, "package.json"), "utf8")).version;
}

function environmentOf(folder: string): NodeJS.ProcessEnv {
  const PATH = [path.resolve(folder, "node/bin"), process.env.PATH].join(path.delimiter);
  return { NODE_ENV: "production", PATH };
}

/** What the peer's Node prints for these arguments. */
export async function askNode(folder: string, ...words: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)("node", words, { env: environmentOf(folder) });
  return stdout.trim();
}

/** Starts the peer's Node in `home`, with these variables and none of the machine's. */
export function spawnPeer(
  { folder, name, home }: { folder: string; name: string; home: string },
  words: string[],
  { variables = {}, messages = false } = {},
): Peer {
  const refusal = peerRefusal(folder, name);
  if (refusal) throw new Error(refusal);
  const child = spawn("node", words, {
    cwd: home,
    env: { ...environmentOf(folder), HOME: home, ...variables },
    stdio: ["ignore", "pipe", "pipe", messages ? "ipc" : "ignore"],
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream?.on("data", (text) => (output += text));
  child.on("error", (error) => (output += error.message));
  const abandon = (): boolean => child.kill();
  process.once("exit", abandon);
  const exited = new Promise((resolve) => child.once("close", resolve));
  void exited.then(() => process.off("exit", abandon));
  const stop = async (): Promise<void> => {
    child.kill();
    await exited;
  };
  return { child, output: () => output, exited, stop };
}

/** Tries until `attempt` succeeds. Stops the program and fails if it ends or takes too long. */
export async function untilStarted(
  program: Program & { stop(): Promise<unknown> },
  attempt: () => unknown,
): Promise<void> {
  let deadline = Date.now() + START_TIMEOUT_MS;
  void program.exited.then(() => (deadline = 0));
  for (;;) {
    try {
      await attempt();
      return;
    } catch (error) {
      if (Date.now() > deadline) {
        await program.stop();
        throw new Error(`It did not start: ${messageOf(error)}\n${program.output()}`, {
          cause: error,
        });
      }
      await sleep(POLL_MS);
    }
  }
}
