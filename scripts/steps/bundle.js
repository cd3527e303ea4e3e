import fs from "node:fs";
import path from "node:path";
import { ROOT } from "./commands.js";
import { STAMP } from "./freshness.js";

const DIST = path.join(ROOT, "dist");
const OLD_CHUNK_MS = 24 * 60 * 60 * 1000;

/**
 * Leaves to Node the packages that are installed with Switchboard. Those in `devDependencies` go
 * into the bundle: they are large to install, or come as hundreds of modules that are slow to load.
 */
const externalPackages = {
  name: "external-packages",
  setup(build) {
    const { devDependencies } = JSON.parse(
      fs.readFileSync(path.join(ROOT, "package.json"), "utf8"),
    );
    build.onResolve({ filter: /^(\w|@\w)/ }, ({ path: name, importer, kind }) => {
      const isOurs = !path.relative(ROOT, importer).includes("node_modules");
      const isBundled = Object.hasOwn(devDependencies, /^(@[^/]+\/)?[^/]+/.exec(name)[0]);
      const external = kind !== "entry-point" && isOurs && !isBundled;
      return external ? { external } : undefined;
    });
  },
};

/** A bundled CommonJS package still requires Node's own modules. */
const DEFINE_REQUIRE = `import { createRequire as newRequire } from "node:module";
const require = newRequire(import.meta.url);`;

export const BUNDLE_OPTIONS = {
  absWorkingDir: ROOT,
  entryPoints: {
    main: "lib/server/cli/main.ts",
    "job-main": "lib/server/jobs/job-main.ts",
    "code-main": "lib/nodes/code/code-main.ts",
  },
  outdir: DIST,
  bundle: true,
  plugins: [externalPackages],
  platform: "node",
  target: "node20",
  format: "esm",
  banner: { js: DEFINE_REQUIRE },
  // Keeps an import() lazy, along with the packages behind it.
  splitting: true,
  // V8 keeps every source in memory. Names stay, so that a stack can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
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
  // `npm pack` takes this bundle, and none of the older chunks.
  const kept = outputFiles.map((file) => `!${path.basename(file.path)}\n`);
  fs.writeFileSync(path.join(DIST, ".npmignore"), `*\n${kept.join("")}`);
  for (const name of fs.readdirSync(DIST)) {
    const stats = fs.statSync(path.join(DIST, name), { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > OLD_CHUNK_MS) {
      fs.rmSync(path.join(DIST, name), { force: true, recursive: true });
    }
  }
}
