// npm runs this for `npm pack` and in its clone of a git URL, but also for an install in a checkout.
import fs from "node:fs";
import { ROOT } from "./steps/commands.js";
import { buildEverything } from "./steps/set-up.js";

const { npm_command: command, INIT_CWD: calledFrom = ROOT } = process.env;
const isPacking = command === "pack" || command === "publish";
const isInCheckout = `${fs.realpathSync(calledFrom)}/`.startsWith(ROOT);

if (isPacking || !isInCheckout) await buildEverything();
