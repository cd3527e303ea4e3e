import { runTool } from "./steps/commands.js";
import { install } from "./steps/set-up.js";

await install();
await runTool("tsx", ["chaos/main.ts", ...process.argv.slice(2)]);
