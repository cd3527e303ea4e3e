import { runTool } from "./steps/commands.js";
import { install } from "./steps/set-up.js";

await install();
await runTool("tsx", ["scripts/reference/write.ts"]);
