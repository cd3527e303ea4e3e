import fs from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { homedir } from "node:os";
import path from "node:path";
import { expect, test } from "@playwright/test";
import { build } from "esbuild";
import { packageRoot } from "@/lib/platform/settings/package-root";

const root = path.resolve(fs.realpathSync(process.env.INSTALLED_COMMAND!), "../..");
const read = (name: string) => fs.readFileSync(path.join(root, name), "utf8");

function filesIn(folder: string): string[] {
  return fs
    .readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => !name.startsWith("node_modules/"))
    .filter((name) => fs.statSync(path.join(folder, name)).isFile());
}

const files = filesIn(root);

test("it holds no tests, sources, source maps or settings", () => {
  expect(files).toContain("dist/main.js");
  expect(files.filter((name) => /\.(test\.\w+|tsx?|map)$|(^|\/)\.env/.test(name))).toEqual([]);
});

test("it holds no path of the machine that built it, and no key for server actions", () => {
  const places = [packageRoot(), `${homedir()}/.`];
  const telling = files.filter((name) => places.some((place) => read(name).includes(place)));
  expect(telling).toEqual([]);
  const keyed = files.filter((name) => /encryptionKey\\?": ?\\?"[^"\\]/.test(read(name)));
  expect(keyed).toEqual([]);
});

test("it holds every example, migration and public file", () => {
  for (const folder of ["examples", "public", "prisma/migrations"]) {
    const wanted = filesIn(path.join(packageRoot(), folder)).filter(
      (name) => !/\.test\./.test(name),
    );
    expect(filesIn(path.join(root, folder)).sort()).toEqual(wanted.sort());
  }
});

test("whatever the command imports, however late, is in it or is an installed dependency", async () => {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ["dist/*main.js"],
    outdir: "unwritten",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    packages: "external",
    metafile: true,
    write: false,
  });
  const scripts = files.filter((name) => /^dist\/.*\.js$/.test(name));
  expect(Object.keys(metafile.inputs).sort()).toEqual(scripts.sort());

  const imported = Object.values(metafile.inputs)
    .flatMap(({ imports }) => imports)
    .filter((entry) => entry.external && /^[\w@]/.test(entry.path) && !isBuiltin(entry.path))
    .map((entry) => /^(@[^/]+\/)?[^/]+/.exec(entry.path)![0]);
  const { dependencies, optionalDependencies } = JSON.parse(read("package.json"));
  const folders = createRequire(path.join(root, "package.json")).resolve.paths("next")!;
  const isInstalled = (name: string) =>
    name in optionalDependencies ||
    (name in dependencies && folders.some((folder) => fs.existsSync(path.join(folder, name))));
  expect(imported).toContain("next");
  expect([...new Set(imported)].filter((name) => !isInstalled(name))).toEqual([]);
});

test("no page imports a package that Next leaves out of its bundle", () => {
  // Next reaches those, such as pg, through symbolic links, which a tarball cannot hold.
  expect(fs.existsSync(path.join(packageRoot(), ".next", "node_modules"))).toBe(false);
});
