import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";
import { importRules } from "./scripts/lint/import-rules.js";

const SOURCE = ["{app,components,lib}/**/*.{ts,tsx}"];
const TESTS = ["**/*.test.{ts,tsx}", "test/**", "e2e/**"];

const CHECKPOINT_SQL = String.raw`/\b(dbos"?\."?[a-z_]{4,}|workflow_status|operation_outputs)\b/`;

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
  { files: ["public/*.js"], languageOptions: { globals: globals.browser } },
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
    plugins: { switchboard: { rules: { imports: importRules } } },
    rules: { "switchboard/imports": "error" },
  },
  {
    files: SOURCE,
    ignores: [...TESTS, "lib/server/backup/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: `Literal[value=${CHECKPOINT_SQL}], TemplateElement[value.raw=${CHECKPOINT_SQL}]`,
          message: "Only backup and restore run SQL on DBOS's schema.",
        },
      ],
    },
  },
);
