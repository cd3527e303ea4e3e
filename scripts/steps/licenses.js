import fs from "node:fs";
import path from "node:path";
import { ROOT } from "./commands.js";

const SOURCE_FOLDERS = ["app", "components", "lib"];
const IMPORTED_PACKAGE = /(?:from |import[ (])"((?:@[\w.-]+\/)?\w[\w.-]*)[/"]/g;
const LICENSE_FILE = /^(licen[sc]e|notice)/i;

const read = (...parts) => fs.readFileSync(path.join(ROOT, ...parts), "utf8");

/** The bundles and the fonts are copies of other people's work, which must carry their licenses. */
export function writeLicenses() {
  const { packages } = JSON.parse(read("package-lock.json"));
  const folders = new Set(importedPackages().map((name) => findPackage(packages, "", name)));
  // Iterating a set also visits what is added meanwhile.
  for (const folder of folders) {
    for (const name of Object.keys(packages[folder]?.dependencies ?? {})) {
      folders.add(findPackage(packages, folder, name));
    }
  }
  const sections = [...folders]
    .filter(Boolean)
    .sort()
    .map((folder) => section(folder, packages[folder]));
  fs.writeFileSync(path.join(ROOT, ".next", "licenses.txt"), sections.join("\n\n"));
}

function importedPackages() {
  return SOURCE_FOLDERS.flatMap((folder) =>
    fs
      .readdirSync(path.join(ROOT, folder), { recursive: true })
      .filter((name) => /(?<!\.test)\.(tsx?|css)$/.test(name))
      .flatMap((name) => [...read(folder, name).matchAll(IMPORTED_PACKAGE)])
      .map((match) => match[1]),
  );
}

/** The lock file's entry that Node would load for `name`, from the package in `folder`. */
function findPackage(packages, folder, name) {
  const candidate = path.posix.join(folder, "node_modules", name);
  if (candidate in packages) return candidate;
  if (!folder) return undefined;
  return findPackage(packages, folder.replace(/\/?node_modules\/(@[^/]+\/)?[^/]+$/, ""), name);
}

function section(folder, { version, license = "see below" }) {
  const texts = fs
    .readdirSync(path.join(ROOT, folder), { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENSE_FILE.test(entry.name))
    .map((entry) => read(folder, entry.name).trim());
  const name = folder.split("node_modules/").at(-1);
  return [`=== ${name} ${version} (${license})`, ...texts].join("\n\n");
}
