import { build } from "esbuild";
import { ESLint } from "eslint";
import { expect, test } from "vitest";

const eslint = new ESLint();

async function complaints(filePath: string, code: string): Promise<string> {
  const [result] = await eslint.lintText(code, { filePath });
  return result.messages.map(({ message }) => message).join("\n");
}

const DBOS = "@dbos-inc/dbos-sdk";

test.each([
  ["lib/projects/new.ts", "@/app/any", "lib may not import app"],
  ["lib/projects/new.ts", "@/components/ui/any", "lib may not import components"],
  ["components/ui/new.tsx", "@/app/any", "components may not import app"],
  ["lib/projects/new.ts", "@/test/database", "without its tests"],
  ["lib/projects/new.ts", "react", "no React"],
  ["lib/server/cli/new.ts", "react-dom/server", "no React"],
  ["lib/projects/new.ts", "next/headers", "lib/server/actions import Next"],
  ["lib/engine/new.ts", "next", "lib/server/actions import Next"],
  ["lib/projects/new.ts", DBOS, "Only lib/engine/dbos.ts imports DBOS"],
  ["lib/engine/new.ts", DBOS, "Only lib/engine/dbos.ts imports DBOS"],
  ["app/new.ts", DBOS, "Only lib/engine/dbos.ts imports DBOS"],
  ["lib/engine/dbos.ts", `${DBOS}/internal/context`, "public API"],
  ["lib/core/new.ts", "@/lib/platform/settings/log", "lib/core may not import lib/platform"],
  ["lib/core/new.ts", "../platform/settings/log", "lib/core may not import lib/platform"],
  ["lib/core/workflow/new.ts", "@/lib/nodes/any", "lib/core may not import lib/nodes"],
  ["lib/core/workflow/new.ts", "node:crypto", "none of Node's modules"],
  ["lib/engine/new.ts", "@/lib/nodes/any", "lib/engine may not import lib/nodes"],
  ["lib/nodes/set/new.ts", "@/lib/engine/any", "lib/nodes may not import lib/engine"],
  ["lib/ai/agent/new.ts", "@/lib/engine/any", "lib/ai may not import lib/engine"],
  ["lib/platform/settings/new.ts", "../db/client", "may not import lib/platform/db"],
  ["lib/nodes/set/new.ts", "../code/any", "may not import lib/nodes/code"],
  ["lib/unlisted/new.ts", "@/lib/core/errors", "lib/unlisted may not import lib/core"],
])("%s may not import %s", async (file, source, reason) => {
  for (const code of [
    `import "${source}";`,
    `await import("${source}");`,
    `export type { Any } from "${source}";`,
    `export type Any = import("${source}").Any;`,
  ])
    expect(await complaints(file, code), code).toContain(reason);
});

test.each([
  ["app/new.ts", "@/components/ui/any"],
  ["lib/server/cli/new.ts", "next"],
  ["lib/engine/dbos.ts", DBOS],
  ["lib/core/workflow/new.ts", "@/lib/core/errors"],
  ["lib/platform/db/new.ts", "../settings/log"],
  ["lib/core/workflow/new.test.ts", "@/lib/nodes/any"],
])("%s may import %s", async (file, source) => {
  expect(await complaints(file, `import "${source}";`)).toBe("");
});

test("only backup and restore run SQL on DBOS's schema", async () => {
  for (const sql of ["`DELETE FROM dbos.notifications`", '"SELECT FROM workflow_status"']) {
    const code = `export const sql = ${sql};`;
    expect(await complaints("lib/engine/new.ts", code)).toContain("Only backup and restore");
    expect(await complaints("lib/server/backup/new.ts", code)).toBe("");
  }
});

test("no modules import each other's values in a cycle", async () => {
  const { metafile } = await build({
    entryPoints: ["app/**/*.ts", "app/**/*.tsx", "lib/server/**/*main.ts"],
    external: ["*.css", "@/lib/platform/db/generated/*"],
    ...{ bundle: true, splitting: true, format: "esm", platform: "node", packages: "external" },
    ...{ outdir: "unwritten", write: false, metafile: true, logLevel: "error" },
  });
  const cleared = new Set<string>();
  function visit(file: string, importers: string[]): void {
    if (cleared.has(file)) return;
    expect(importers).not.toContain(file);
    for (const { path, external } of metafile.inputs[file].imports)
      if (!external) visit(path, [...importers, file]);
    cleared.add(file);
  }
  for (const file of Object.keys(metafile.inputs)) visit(file, []);
  expect(cleared).toContain("lib/engine/engine.ts");
});

test("source needs return types and has no any", async () => {
  const found = await complaints("lib/core/new.ts", "export function f(x: any) { return x; }");
  expect(found).toContain("Missing return type");
  expect(found).toContain("Unexpected any");
});
