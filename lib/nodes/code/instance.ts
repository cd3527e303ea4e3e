import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSSyncVariant,
  type QuickJSWASMModule,
} from "quickjs-emscripten-core";
import { MEMORY_LIMIT_MB } from "./messages";

const PAGES_A_MEGABYTE = 16;
/** The least that this build of QuickJS starts with. */
const INITIAL_MB = 16;
/** Its own stack and tables, which the code cannot use. */
const RESERVED_MB = 6;

const require = createRequire(import.meta.url);
const build = require("@jitl/quickjs-wasmfile-release-sync") as { default: QuickJSSyncVariant };
const wasmModule = new WebAssembly.Module(
  readFileSync(require.resolve("@jitl/quickjs-wasmfile-release-sync/wasm")),
);

/** QuickJS's own memory limit does not hold in WebAssembly. This one does. */
class CappedMemory extends WebAssembly.Memory {
  hasGrown = false;
  isExhausted = false;

  constructor() {
    super({
      initial: INITIAL_MB * PAGES_A_MEGABYTE,
      maximum: (MEMORY_LIMIT_MB + RESERVED_MB) * PAGES_A_MEGABYTE,
    });
  }

  // The allocator asks for more than it needs and then for less, so only the last answer counts.
  override grow(pages: number): number {
    this.hasGrown = this.isExhausted = true;
    const before = super.grow(pages);
    this.isExhausted = false;
    return before;
  }
}

/** QuickJS, loaded into a memory that only one owner's code ever uses. */
export interface Instance {
  owner: string;
  memory: CappedMemory;
  quickJs: QuickJSWASMModule;
}

export async function newInstance(owner: string): Promise<Instance> {
  const memory = new CappedMemory();
  const variant = newVariant(build.default, { wasmModule, wasmMemory: memory });
  return { owner, memory, quickJs: await newQuickJSWASMModuleFromVariant(variant) };
}
