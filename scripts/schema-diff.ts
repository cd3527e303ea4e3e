import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";

// Prisma's native schema engine is a download, which a closed network refuses. This is the same
// engine as WebAssembly, from the registry. Node 20 cannot import it as a module.

interface Glue {
  __wbg_set_wasm(exports: WebAssembly.Exports): void;
}

let loading: Promise<void> | undefined;

async function loadEngine(): Promise<void> {
  const glue = createRequire(import.meta.url).resolve(
    "@prisma/schema-engine-wasm/schema_engine_bg",
  );
  const { instance } = await WebAssembly.instantiate(await readFile(glue.replace(/js$/, "wasm")), {
    "./schema_engine_bg.js": bindings as unknown as WebAssembly.ModuleImports,
  });
  (bindings as unknown as Glue).__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
  Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } });
}

function side(schema: string | null): bindings.DiffTarget {
  if (schema === null) return { tag: "empty" };
  return { tag: "schemaDatamodel", files: [{ path: "schema.prisma", content: schema }] };
}

/**
 * The SQL that leads from one Prisma schema (null: an empty database) to another, or null if they
 * agree. The engine insists on a database to connect to, and changes nothing in it.
 */
export async function diffSchemas(
  from: string | null,
  to: string,
  databaseUrl: string,
): Promise<string | null> {
  await (loading ??= loadEngine());
  const adapter = new PrismaPg({ connectionString: databaseUrl, idleTimeoutMillis: 1 });
  const engine = await bindings.SchemaEngine.new(
    { datamodels: [["schema.prisma", to]] },
    () => {},
    bindMigrationAwareSqlAdapterFactory(adapter),
  );
  try {
    const { exitCode, stdout } = await engine.diff({
      from: side(from),
      to: side(to),
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? null : stdout;
  } finally {
    engine.free();
  }
}
