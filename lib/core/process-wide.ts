export interface ProcessWide<Value> {
  get: () => Value;
  set: (value: Value) => void;
}

/**
 * A value that exists once in the process. The pages and the command are separate bundles, so a
 * module's own variable would exist twice.
 */
export function processWide<Value>(name: string): ProcessWide<Value> {
  const key = Symbol.for(`switchboard.${name}`);
  const holder = globalThis as Record<symbol, Value | undefined>;
  return {
    get: () => {
      const value = holder[key];
      if (value !== undefined) return value;
      throw new Error(`There is no ${name} yet. Serve the pages with "switchboard start".`);
    },
    set: (value) => {
      holder[key] = value;
    },
  };
}
