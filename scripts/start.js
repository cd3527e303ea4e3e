import { stopWithNpm } from "./steps/commands.js";
import { buildEverything } from "./steps/set-up.js";

stopWithNpm();
await buildEverything();

// `npm start -- --port 4000` gives options to start, and `npm start -- run …` names another command.
const [first = "-"] = process.argv.slice(2);
if (first.startsWith("-")) process.argv.splice(2, 0, "start");
await import("../bin/switchboard.js");
