import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { BUNDLE_OPTIONS, writeBundle } from "./steps/bundle.js";
import { onStop, ROOT, stopWithNpm } from "./steps/commands.js";
import { buildCommand, install } from "./steps/set-up.js";

const words = process.argv.slice(2);
const startWords = ["start", "--dev", ...words.filter((word) => word !== "--no-watch")];
const bin = path.join(ROOT, "bin", "switchboard.js");

/** Next reloads the pages by itself. What the command bundles needs a new process. */
async function watch() {
  let server;
  let stopping = false;

  async function stopServer() {
    if (!server || server.exitCode !== null || server.signalCode !== null) return;
    server.kill("SIGTERM");
    await once(server, "exit");
  }

  async function restart({ errors, outputFiles }) {
    if (errors.length > 0) return;
    if (server) console.error("Restarting…");
    await stopServer();
    if (stopping) return;
    writeBundle(outputFiles);
    server = spawn(process.execPath, [bin, ...startWords], { stdio: "inherit" });
    server.once("exit", (code) => code && console.error("Waiting for an edit. Ctrl-C stops."));
  }

  onStop(async () => {
    stopping = true;
    await stopServer();
    process.exit();
  });
  const { context } = await import("esbuild");
  const plugins = [
    ...BUNDLE_OPTIONS.plugins,
    { name: "restart", setup: (build) => build.onEnd(restart) },
  ];
  await (await context({ ...BUNDLE_OPTIONS, plugins })).watch();
}

stopWithNpm();
await install();
if (words.includes("--no-watch")) {
  await buildCommand();
  process.argv.splice(2, Infinity, ...startWords);
  await import("../bin/switchboard.js");
} else {
  await watch();
}
