import js from "@eslint/js";
import { createTypeScriptImportResolver } from "eslint-import-resolver-typescript";
import importX from "eslint-plugin-import-x";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const SOURCE = ["{app,components,lib}/**/*.{ts,tsx}"];
const TESTS = ["**/*.test.{ts,tsx}", "test/**", "e2e/**"];

/** Which of our folders (`target`) may not import which others (`from`). */
const LAYERS = [
  {
    target: "lib",
    from: ["app", "components"],
    message: "Imports point one way: app → components → lib.",
  },
  { target: "components", from: "app", message: "Imports point one way: app → components → lib." },
  {
    target: ["app", "components", "lib"],
    from: ["test", "e2e", "scripts"],
    message: "The product ships without its tests and scripts.",
  },
  {
    target: "lib/core",
    from: "lib",
    except: ["contract"],
    message: "lib/core imports nothing of ours.",
  },
  {
    target: "lib/core/workflow",
    from: "lib",
    except: ["contract", "workflow"],
    message: "lib/core/workflow imports only lib/core.",
  },
  { target: "lib/engine", from: "lib/nodes", message: "The engine is handed the node registry." },
  {
    target: ["lib/nodes", "lib/ai/agent"],
    from: "lib/engine",
    message: "Nodes use the context that the engine hands them.",
  },
];

const PACKAGES = {
  dbos: { pattern: /^@dbos-inc\W/, message: "Only lib/engine imports DBOS." },
  next: { pattern: /^next($|\W)/, message: "In lib, only lib/server/cli imports Next." },
  react: {
    pattern: /^(react|react-dom|@xyflow\Wreact|@tanstack\Wreact-query)($|\W)/,
    message: "lib imports no React.",
  },
};

/** Forbids packages in these files, by `import` and by `import()`. A later entry replaces it. */
function forbid(files, ...packages) {
  const imports =
    "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration";
  const restrictions = packages.map(({ pattern, message }) => ({
    selector: `:matches(${imports})[source.value=${pattern}]`,
    message,
  }));
  return { files, ignores: TESTS, rules: { "no-restricted-syntax": ["error", ...restrictions] } };
}

export default defineConfig(
  globalIgnores([
    ".next",
    "dist",
    "lib/platform/db/generated",
    "next-env.d.ts",
    "playwright-report",
    "test-results",
  ]),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "max-lines": ["error", 350],
      "@typescript-eslint/no-unused-vars": [
        "error",
        { argsIgnorePattern: "^_", varsIgnorePattern: "^_", ignoreRestSiblings: true },
      ],
    },
  },
  {
    files: ["**/*.{ts,tsx}"],
    ignores: TESTS,
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  { files: TESTS, rules: { "@typescript-eslint/no-explicit-any": "off" } },
  {
    files: ["{app,components}/**/*.{ts,tsx}"],
    extends: [reactHooks.configs.flat.recommended],
    // It speaks only of what the React Compiler would skip, and that is not in use.
    rules: { "react-hooks/incompatible-library": "off" },
  },
  {
    files: SOURCE,
    ignores: TESTS,
    plugins: { "import-x": importX },
    settings: {
      "import-x/extensions": [".ts", ".tsx"],
      "import-x/ignore": ["node_modules", "lib/platform/db/generated"],
      "import-x/parsers": { "@typescript-eslint/parser": [".ts", ".tsx"] },
      "import-x/resolver-next": [createTypeScriptImportResolver()],
    },
    rules: {
      "import-x/no-cycle": ["error", { ignoreExternal: true }],
      "import-x/no-restricted-paths": ["error", { basePath: import.meta.dirname, zones: LAYERS }],
    },
  },
  {
    // The browser runs these too.
    files: ["lib/{contract,workflow}/**/*.ts"],
    ignores: TESTS,
    rules: { "import-x/no-nodejs-modules": "error" },
  },
  forbid(SOURCE, PACKAGES.dbos),
  forbid(["lib/**/*.{ts,tsx}"], PACKAGES.dbos, PACKAGES.next, PACKAGES.react),
  forbid(["lib/engine/**/*.ts"], PACKAGES.next, PACKAGES.react),
  forbid(["lib/server/cli/**/*.ts"], PACKAGES.dbos, PACKAGES.react),
);
