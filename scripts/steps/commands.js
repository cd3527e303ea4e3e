import { spawn } from "node:child_process";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];
const INTERRUPTED = 130;
const KILL_AFTER_MS = 15_000;
const NO_TELEMETRY = { NEXT_TELEMETRY_DISABLED: "1", CHECKPOINT_DISABLE: "1" };

/** Calls `listener` on Ctrl-C, SIGTERM or a closed terminal. Returns the way to stop listening. */
export function onStop(listener) {
  for (const signal of STOP_SIGNALS) process.on(signal, listener);
  return () => STOP_SIGNALS.forEach((signal) => process.off(signal, listener));
}

/** npm passes on SIGINT and SIGTERM. Any other death of npm would leave its script running. */
export function stopWithNpm() {
  if (process.env.npm_lifecycle_event) stopWithParent();
}

export function stopWithParent() {
  const parent = process.ppid;
  const timer = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(timer);
    process.kill(process.pid, "SIGTERM");
  }, 250).unref();
}

/** Runs a program of an installed package. `from` is its folder, if two packages have that name. */
export function runTool(name, words, { from = ".bin", ...options } = {}) {
  const program = path.join(ROOT, "node_modules", from, name);
  return run(name, process.execPath, [program, ...words], options);
}

export function runNpm(words, options) {
  const npm = process.env.npm_execpath;
  if (npm?.endsWith("npm-cli.js")) return run("npm", process.execPath, [npm, ...words], options);
  return run("npm", "npm", words, options);
}

/**
 * Runs a command to its end, and ends this process if it fails or is interrupted. A quiet command's
 * output is shown only if it fails. It gets a process group, so that its workers stop with it.
 */
async function run(name, program, words, { env = {}, quiet = false } = {}) {
  const child = spawn(program, words, {
    cwd: ROOT,
    env: { ...process.env, ...NO_TELEMETRY, ...env },
    detached: true,
    stdio: quiet ? ["ignore", "pipe", "pipe"] : ["ignore", "inherit", "inherit"],
  });
  const output = [];
  child.stdout?.on("data", (chunk) => output.push(chunk));
  child.stderr?.on("data", (chunk) => output.push(chunk));
  child.on("error", (error) => output.push(Buffer.from(`${error.message}\n`)));

  let interrupted = false;
  const stopListening = onStop(() => {
    if (interrupted) return;
    interrupted = true;
    // A quiet command is a build step, which is simply done again. Tests have servers to stop.
    signalGroup(child, quiet ? "SIGKILL" : "SIGINT");
    setTimeout(() => signalGroup(child, "SIGKILL"), KILL_AFTER_MS);
  });
  // The failure of a command that runs beside this one ends the process.
  const abandon = () => signalGroup(child, "SIGKILL");
  process.once("exit", abandon);
  const code = await new Promise((resolve) => child.once("close", resolve));
  process.off("exit", abandon);
  stopListening();

  if (interrupted) process.exit(INTERRUPTED);
  if (code === 0) return;
  const report = Buffer.concat([...output, Buffer.from(`${name} failed.\n`)]);
  await new Promise((resolve) => process.stderr.write(report, resolve));
  process.exit(1);
}

function signalGroup(child, signal) {
  try {
    process.kill(-child.pid, signal);
  } catch {
    // It has ended already.
  }
}
