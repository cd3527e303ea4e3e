import { runTool } from "./steps/commands.js";
import { install } from "./steps/set-up.js";

const words = process.argv.slice(2);

await install();
await runTool("tsx", words[0] === "tables" ? ["bench/tables.ts"] : ["bench/runs.ts", ...words]);
