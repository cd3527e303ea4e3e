import { existsSync } from "node:fs";
import { runTool } from "./steps/commands.js";
import { buildEverything, install } from "./steps/set-up.js";

const words = process.argv.slice(2);
const [name, ...options] = words[0]?.startsWith("-") === false ? words : ["runs", ...words];
const file = `bench/${name}.ts`;

if (!existsSync(file)) {
  console.error(`There is no benchmark ${file}. docs/figures.md lists them.`);
  process.exit(1);
}
await (["runs", "pages", "waiting", "growth"].includes(name) ? buildEverything() : install());
await runTool("tsx", [file, ...options]);
