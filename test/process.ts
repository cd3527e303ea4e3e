import { spawn } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, rmSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { packageRoot } from "@/lib/platform/settings/package-root";
import { buildCommand } from "@/scripts/steps/set-up.js";
import { QUICK_INTERVALS } from "./intervals";
import { TEST_ADMIN_KEY, TEST_SECRET } from "./keys";
import { postgresPidIn, stopPostgresIn } from "./leftovers";

export type Variables = Record<string, string | undefined>;

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
}

export interface Command {
  pid: number;
  dataDir: string;
  /** Both streams so far, in the order they came. */
  output(): string;
  exited: Promise<Exit>;
  /** Signals the process, and waits for its end. */
  kill(signal?: NodeJS.Signals): Promise<Exit>;
  /** Signals its whole process group, as a terminal does, and waits for its end. */
  killGroup(signal: NodeJS.Signals): Promise<Exit>;
}

export interface Server extends Command {
  /** Where it listens, whatever SWITCHBOARD_URL says. */
  url: string;
  adminKey: string;
}

const STOP_WITH_PARENT = new URL("stop-with-parent.js", import.meta.url).href;
const START_TIMEOUT_MS = 50_000;
/** In memory where there is room, since a PostgreSQL that starts or stops waits for many `fsync`s. */
const SCRATCH = hasRoom("/dev/shm") ? "/dev/shm" : tmpdir();
const running = new Set<Command>();
const folders = new Set<string>();
let built: Promise<void> | undefined;

function hasRoom(folder: string): boolean {
  const space = existsSync(folder) && statfsSync(folder);
  return space && space.bavail * space.bsize > 4e9;
}

/** A new folder, which `cleanUp` removes. */
export function temporaryFolder(parent = SCRATCH): string {
  const folder = mkdtempSync(path.join(parent, "switchboard-test-"));
  folders.add(folder);
  return folder;
}

/** A temporary folder with the same contents. */
export function copyOfFolder(original: string): string {
  const folder = temporaryFolder();
  cpSync(original, folder, { recursive: true });
  return folder;
}

/**
 * Starts the bundled `switchboard` with these variables and none of the machine's. Unless they say
 * otherwise it gets a free port, a new data directory, the test admin key and leave to call loopback.
 */
export async function spawnCommand(
  words: string[],
  variables: Variables = {},
  cwd = temporaryFolder(),
): Promise<Command> {
  const installed = process.env.INSTALLED_COMMAND;
  if (!installed) await (built ??= buildCommand());
  const dataDir = variables.SWITCHBOARD_DATA_DIR ?? temporaryFolder();
  const bin = installed ?? path.join(packageRoot(), "bin", "switchboard.js");
  const child = spawn(process.execPath, ["--import", STOP_WITH_PARENT, bin, ...words], {
    cwd,
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
    env: {
      NODE_ENV: "production",
      PATH: process.env.PATH,
      PORT: "0",
      SWITCHBOARD_DATA_DIR: dataDir,
      SWITCHBOARD_ADMIN_KEY: TEST_ADMIN_KEY,
      SWITCHBOARD_ALLOW_HOSTS: "127.0.0.1",
      SWITCHBOARD_DRAIN_SECONDS: "0",
      // The benchmarks and the full chaos script measure the defaults.
      SWITCHBOARD_INTERVALS: process.env.VITEST && QUICK_INTERVALS,
      SWITCHBOARD_SECRET: variables.DATABASE_URL && TEST_SECRET,
      ...variables,
    },
  });

  const text = { stdout: "", stderr: "", both: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (chunk) => {
      text[stream] += chunk;
      text.both += chunk;
    });
  }
  const exited = new Promise<Exit>((resolve) => {
    child.once("close", (code, signal) => {
      running.delete(command);
      resolve({ code, signal, stdout: text.stdout, stderr: text.stderr });
    });
  });

  function send(target: number, signal: NodeJS.Signals): Promise<Exit> {
    if (child.exitCode === null && child.signalCode === null) process.kill(target, signal);
    return exited;
  }

  const command: Command = {
    pid: child.pid!,
    dataDir,
    output: () => text.both,
    exited,
    kill: (signal = "SIGTERM") => send(child.pid!, signal),
    killGroup: (signal) => send(-child.pid!, signal),
  };
  running.add(command);
  return command;
}

/** Runs a command to its end. */
export async function runCommand(
  words: string[],
  variables: Variables = {},
  cwd?: string,
): Promise<Exit> {
  return (await spawnCommand(words, variables, cwd)).exited;
}

/** `switchboard start`, once it is healthy. The pages need `npm run build`; the API does not. */
export async function startServer(
  variables: Variables = {},
  { pages = false } = {},
): Promise<Server> {
  const command = await spawnCommand(pages ? ["start"] : ["start", "--no-pages"], variables);
  const deadline = Date.now() + START_TIMEOUT_MS;
  while (running.has(command) && Date.now() < deadline) {
    const url = addressIn(command.output());
    if (url && (await fetch(`${url}/api/health`)).ok) {
      return { ...command, url, adminKey: variables.SWITCHBOARD_ADMIN_KEY ?? TEST_ADMIN_KEY };
    }
    await sleep(25);
  }
  await command.kill();
  throw new Error(`The server did not start:\n${command.output()}`);
}

/** `switchboard worker`, once it is ready. */
export async function startWorker(variables: Variables, options: string[] = []): Promise<Command> {
  const command = await spawnCommand(["worker", ...options], variables);
  const deadline = Date.now() + START_TIMEOUT_MS;
  while (running.has(command) && Date.now() < deadline) {
    if (command.output().includes("worker is ready")) return command;
    await sleep(25);
  }
  await command.kill();
  throw new Error(`The worker did not start:\n${command.output()}`);
}

function addressIn(output: string): string | undefined {
  const port = /It listens on .*, port (\d+)\./.exec(output)?.[1];
  return port ? `http://127.0.0.1:${port}` : /ready at (\S+)\n/.exec(output)?.[1];
}

/** Stops whatever was started here and removes its folders. For `afterEach` or `afterAll`. */
export async function cleanUp(): Promise<void> {
  await Promise.all([...running].map((command) => command.kill()));
  for (const folder of folders) await removeFolder(folder);
}

export async function removeFolder(folder: string): Promise<void> {
  stopPostgresIn(folder);
  while (postgresPidIn(folder)) await sleep(25);
  rmSync(folder, { recursive: true, force: true });
  folders.delete(folder);
}
