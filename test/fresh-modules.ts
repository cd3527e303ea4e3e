// Runs before each test file. Files take turns in one process, so that most modules load only once.
import { readFileSync } from "node:fs";
import path from "node:path";
import { vi, type WorkerGlobalState } from "vitest";

/** Their variables belong to one runtime, page or test file. The rest of `lib` holds only caches and pools. */
const STATEFUL = /^(app|bench|chaos|components|lib\/engine|test(?!\/remembered-hashes))\//;

const worker = globalThis as { __vitest_worker__?: WorkerGlobalState; hasMocks?: boolean };
const { config, evaluatedModules, filepath } = worker.__vitest_worker__!;

/** What `vi.resetModules` does, to the stateful modules and to all that import them. */
function resetStatefulModules(): void {
  const modules = evaluatedModules.idToModuleMap;
  const stale = new Set(
    [...modules.keys()].filter(
      (id) => path.isAbsolute(id) && STATEFUL.test(path.relative(config.root, id)),
    ),
  );
  for (const id of stale) {
    const module = modules.get(id);
    if (!module) continue;
    for (const importer of module.importers) stale.add(importer);
    module.importers.clear();
    Object.assign(module, { promise: undefined, exports: undefined, evaluated: false });
  }
}

// A mock reaches only the modules that load after it, and stays in them.
const hadMocks = worker.hasMocks;
worker.hasMocks = /\bvi\.(mock|doMock)\(/.test(readFileSync(filepath!, "utf8"));
if (hadMocks || worker.hasMocks) vi.resetModules();
else resetStatefulModules();

vi.useRealTimers();
vi.restoreAllMocks();
vi.unstubAllEnvs();
vi.unstubAllGlobals();
