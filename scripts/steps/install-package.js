import fs from "node:fs";
import path from "node:path";
import { ROOT, runNpm } from "./commands.js";

const QUIETLY = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier"];

/** Packs what is built, installs that in the empty `folder`, and returns its command. */
export async function installPackage(folder) {
  await runNpm(["pack", `--pack-destination=${folder}`, ...QUIETLY], { quiet: true });
  const tarball = path.join(folder, fs.readdirSync(folder)[0]);

  // With our locked versions npm finds every package in its cache. It drops those that the tarball
  // does not ask for.
  const lock = JSON.parse(fs.readFileSync(path.join(ROOT, "package-lock.json"), "utf8"));
  const needed = Object.entries(lock.packages).filter(
    ([name, { dev, devOptional }]) => name && !dev && !devOptional,
  );
  const packages = { "": {}, ...Object.fromEntries(needed) };
  const ownLock = JSON.stringify({ lockfileVersion: lock.lockfileVersion, packages });
  fs.writeFileSync(path.join(folder, "package-lock.json"), ownLock);
  fs.writeFileSync(path.join(folder, "package.json"), "{}");

  const words = ["install", tarball, `--prefix=${folder}`, "--prefer-offline", ...QUIETLY];
  await runNpm(words, { quiet: true });
  return path.join(folder, "node_modules", ".bin", "switchboard");
}
