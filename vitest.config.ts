import path from "node:path";
import { defineConfig, type Plugin } from "vitest/config";

const LIB = path.join(import.meta.dirname, "lib");

const TESTS = "{app,components,lib,scripts,test,examples,bench,chaos}/**/*.test.{ts,tsx}";
/** A mock reaches only the modules that load after it, so each of these gets a process of its own. */
const WITH_MOCKS = [
  "lib/features/telemetry/telemetry.test.ts",
  "lib/files/stored/tables.test.ts",
  "test/access/access.test.ts",
  "test/page-requests.test.ts",
  "test/repeated-actions.test.ts",
];

const lessWork: Plugin = {
  name: "less-work",
  enforce: "pre",
  resolveId(source, importer) {
    if (source !== "better-auth/crypto" || !importer?.startsWith(LIB)) return null;
    return path.join(import.meta.dirname, "test/remembered-hashes.ts");
  },
  // Job processes and Code threads start from the bundle, which the global set-up builds, not through tsx.
  transform(code, id) {
    const isSource = 'import.meta.url.endsWith(".ts")';
    if (!id.startsWith(LIB) || !code.includes(isSource)) return null;
    return { code: code.replace(isSource, "false"), map: null };
  },
};

const shared = {
  resolve: { alias: { "@": import.meta.dirname } },
  plugins: [lessWork],
};

const options = {
  tags: [{ name: "long", description: "Runs of faults and fuzzing, for `npm test -- all`." }],
  pool: "forks",
  execArgv: ["--max-semi-space-size=64"],
  setupFiles: "test/reset-between-files.ts",
  testTimeout: 60_000,
  hookTimeout: 60_000,
};

export default defineConfig({
  ...shared,
  test: {
    globalSetup: "test/global-setup.ts",
    // Many tests wait for a timeout or a sweep, so two workers would leave two cores partly idle.
    maxWorkers: 3,
    projects: [
      {
        ...shared,
        test: { ...options, name: "shared", include: [TESTS], exclude: WITH_MOCKS, isolate: false },
      },
      { ...shared, test: { ...options, name: "mocked", include: WITH_MOCKS } },
    ],
  },
});
