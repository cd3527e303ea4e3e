import { runTool, stopWithNpm } from "./steps/commands.js";
import { buildEverything } from "./steps/set-up.js";

stopWithNpm();
await buildEverything();
await runTool("tsx", ["e2e/screenshots.ts"]);
