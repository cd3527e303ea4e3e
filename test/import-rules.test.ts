import { readdirSync } from "node:fs";
import { ESLint } from "eslint";
import { expect, test } from "vitest";

const eslint = new ESLint();

async function complaints(filePath: string, code: string): Promise<string> {
  const [result] = await eslint.lintText(code, { filePath });
  return result.messages.map(({ message }) => message).join("\n");
}

/** The rules judge the file that an import resolves to, so it has to exist. */
function moduleIn(folder: string): string {
  return `@/${folder}/${readdirSync(folder).find((name) => /^[\w-]+\.tsx?$/.test(name))}`;
}

test.each([
  ["lib/projects/new.ts", moduleIn("app"), "Imports point one way"],
  ["lib/projects/new.ts", moduleIn("components/ui"), "Imports point one way"],
  ["components/ui/new.tsx", moduleIn("app"), "Imports point one way"],
  ["lib/projects/new.ts", "@/test/database", "without its tests"],
  ["lib/projects/new.ts", "react", "no React"],
  ["lib/server/cli/new.ts", "react-dom/server", "no React"],
  ["lib/projects/new.ts", "next/headers", "only lib/server/cli imports Next"],
  ["lib/engine/new.ts", "next", "only lib/server/cli imports Next"],
  ["lib/projects/new.ts", "@dbos-inc/dbos-sdk", "Only lib/engine imports DBOS"],
  ["app/new.ts", "@dbos-inc/dbos-sdk", "Only lib/engine imports DBOS"],
  ["lib/core/new.ts", "@/lib/platform/settings/log", "nothing of ours"],
  ["lib/core/new.ts", "../settings/log", "nothing of ours"],
  ["lib/core/workflow/new.ts", moduleIn("lib/nodes"), "only lib/core"],
  ["lib/core/workflow/new.ts", "node:crypto", "Node.js builtin"],
  ["lib/engine/new.ts", moduleIn("lib/nodes"), "handed the node registry"],
  ["lib/nodes/set/new.ts", moduleIn("lib/engine"), "the engine hands them"],
  ["lib/ai/agent/new.ts", moduleIn("lib/engine"), "the engine hands them"],
])("%s may not import %s", async (file, source, reason) => {
  expect(await complaints(file, `import "${source}";`)).toContain(reason);
  expect(await complaints(file, `await import("${source}");`)).toContain(reason);
});

test.each([
  ["app/new.ts", moduleIn("components/ui")],
  ["lib/server/cli/new.ts", "next"],
  ["lib/engine/new.ts", "@dbos-inc/dbos-sdk"],
  ["lib/core/workflow/new.ts", "@/lib/core/errors"],
  ["lib/core/workflow/new.test.ts", moduleIn("lib/nodes")],
])("%s may import %s", async (file, source) => {
  expect(await complaints(file, `import "${source}";`)).toBe("");
});

test("a cycle is refused", async () => {
  const code = 'import { connectDatabase } from "@/lib/platform/db/connect";\nconnectDatabase("");';
  expect(await complaints("lib/platform/settings/package-root.ts", code)).toContain(
    "Dependency cycle",
  );
});

test("source needs return types and has no any", async () => {
  const found = await complaints(
    "lib/platform/db/new.ts",
    "export function f(x: any) { return x; }",
  );
  expect(found).toContain("Missing return type");
  expect(found).toContain("Unexpected any");
});
