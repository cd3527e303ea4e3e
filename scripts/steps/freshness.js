import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

export const STAMP = ".inputs";

const NOT_AN_INPUT = /\.test\.tsx?$|\.DS_Store$|README\.md$|^lib\/platform\/db\/generated$/;

/** One hash of the names and contents of these files, and of the files in these folders. */
export function hashInputs(root, inputs) {
  const hash = createHash("sha256");
  function visit(name) {
    const file = path.join(root, name);
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (!stats || NOT_AN_INPUT.test(name)) return;
    if (stats.isDirectory()) {
      for (const child of fs.readdirSync(file).sort()) visit(`${name}/${child}`);
    } else {
      hash.update(`${name}\0${stats.size}\0`).update(fs.readFileSync(file));
    }
  }
  inputs.forEach(visit);
  return hash.digest("hex");
}

/** Calls `build` unless `output` was last built, to the end, from the same inputs. */
export async function unlessFresh(root, output, inputs, build) {
  const stamp = path.join(root, output, STAMP);
  const hash = hashInputs(root, inputs);
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === hash) return;
  fs.rmSync(stamp, { force: true });
  await build();
  fs.writeFileSync(stamp, hash);
}

/** Whether npm's own record of `node_modules`, which it writes last, has all of the lock file. */
export function isInstalled(root) {
  const record = path.join(root, "node_modules", ".package-lock.json");
  if (!fs.existsSync(record)) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn(path.join(root, "package-lock.json"))).every(([name, wanted]) =>
    name in installed ? installed[name].version === wanted.version : !name || wanted.optional,
  );
}

function packagesIn(lockFile) {
  return JSON.parse(fs.readFileSync(lockFile, "utf8")).packages;
}
