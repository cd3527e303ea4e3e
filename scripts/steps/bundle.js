import fs from "node:fs";
import path from "node:path";
import { ROOT } from "./commands.js";
import { STAMP } from "./freshness.js";

const DIST = path.join(ROOT, "dist");
const OLD_CHUNK_MS = 24 * 60 * 60 * 1000;

/** These come as hundreds of small modules, which Node takes long to find and read one by one. */
const BUNDLED_PACKAGES = /^(better-auth|hono|openai|zod)($|\/)/;

/** Leaves every other package that our own code imports to Node. */
const externalPackages = {
  name: "external-packages",
  setup(build) {
    build.onResolve({ filter: /^(\w|@\w)/ }, ({ path: name, importer, kind }) => {
      const isOurs = !path.relative(ROOT, importer).includes("node_modules");
      const external = kind !== "entry-point" && isOurs && !BUNDLED_PACKAGES.test(name);
      return external ? { external } : undefined;
    });
  },
};

export const BUNDLE_OPTIONS = {
  absWorkingDir: ROOT,
  entryPoints: {
    main: "lib/cli/main.ts",
    "job-main": "lib/offload/job-main.ts",
    "code-main": "lib/nodes/code/code-main.ts",
  },
  outdir: DIST,
  bundle: true,
  plugins: [externalPackages],
  platform: "node",
  target: "node20",
  format: "esm",
  // Keeps an import() lazy, along with the packages behind it.
  splitting: true,
  write: false,
  logLevel: "error",
};

/**
 * Replaces the bundle without pulling it from under a running process: a chunk is named by its
 * content and outlives its bundle by a day, and each entry changes last, in one step.
 */
export function writeBundle(outputFiles) {
  fs.mkdirSync(DIST, { recursive: true });
  // The dev server also writes here, and what it writes is no longer what the stamp describes.
  fs.rmSync(path.join(DIST, STAMP), { force: true });
  const isEntry = (file) => Number(path.basename(file.path, ".js") in BUNDLE_OPTIONS.entryPoints);
  for (const file of outputFiles.toSorted((left, right) => isEntry(left) - isEntry(right))) {
    const staged = `${file.path}.${process.pid}`;
    fs.writeFileSync(staged, file.contents);
    fs.renameSync(staged, file.path);
  }
  for (const name of fs.readdirSync(DIST)) {
    const stats = fs.statSync(path.join(DIST, name), { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > OLD_CHUNK_MS) {
      fs.rmSync(path.join(DIST, name), { force: true });
    }
  }
}
