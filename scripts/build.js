import { stopWithNpm } from "./steps/commands.js";
import { buildEverything } from "./steps/set-up.js";

stopWithNpm();
await buildEverything();
