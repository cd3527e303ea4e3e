import fs from "node:fs";
import path from "node:path";
import { ROOT } from "./commands.js";

const BUILD = path.join(ROOT, ".next");

/** Takes out of Next's build what must not travel in a package. A server reads neither. */
export function makePagesPortable() {
  const folder = JSON.stringify(path.resolve(ROOT));
  replaceIn("required-server-files.json", folder, '"."');

  const actions = "server/server-reference-manifest.json";
  const { encryptionKey } = JSON.parse(fs.readFileSync(path.join(BUILD, actions), "utf8"));
  replaceIn(actions, encryptionKey, "");
}

function replaceIn(name, text, replacement) {
  const file = path.join(BUILD, name);
  fs.writeFileSync(file, fs.readFileSync(file, "utf8").replaceAll(text, replacement));
}
