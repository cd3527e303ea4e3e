import path from "node:path";
import { defineConfig, type Plugin } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

const LIB = path.join(import.meta.dirname, "lib");

/** With no earlier run to go by, Vitest takes the largest files first. These are small and slow. */
const SLOW = /\/(run-chaos|bad-requests|crashes|backup|processes|access|stranded)\.test\.ts$/;

class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (SLOW.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((left, right) => rank(left) - rank(right));
  }
}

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

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  plugins: [lessWork],
  test: {
    include: ["{app,components,lib,scripts,test,examples,bench,chaos}/**/*.test.{ts,tsx}"],
    globalSetup: "test/global-setup.ts",
    pool: "forks",
    isolate: false,
    execArgv: ["--max-semi-space-size=64"],
    setupFiles: "test/fresh-modules.ts",
    sequence: { sequencer: SlowFirst },
    // Many tests wait for a timeout or a sweep, so two workers would leave two cores partly idle.
    maxWorkers: 3,
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
