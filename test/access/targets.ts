// The routes and server actions that exist, found from the product itself.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type { ActionResult } from "@/components/api";
import { createApi } from "@/lib/server/api/api";

export type Action = (...args: unknown[]) => Promise<ActionResult<unknown>>;

const ROOT = path.join(import.meta.dirname, "../..");
const DIRECTIVE = /^\s*["']use server["']/m;
const DIRECTIVE_OF_FILE = /^(\s|\/\/.*\n|\/\*[^]*?\*\/)*["']use server["']/;

/** The same for a row, a route and an operation, whatever they call their parameters. */
export function shapeOf(target: string): string {
  return target.replace(/\?.*/, "").replace(/\{\w+\}|:\w+/g, "{}");
}

export function findRoutes(): string[] {
  const shapes = createApi("").routes.map(({ method, path }) => shapeOf(`${method} ${path}`));
  return [...new Set(shapes)];
}

export function sourceFiles(): string[] {
  return ["app", "components", "lib"]
    .flatMap((folder) =>
      readdirSync(path.join(ROOT, folder), { recursive: true, encoding: "utf8" }).map((file) =>
        path.join(ROOT, folder, file),
      ),
    )
    .filter((file) => /(?<!\.test)\.[jt]sx?$/.test(file));
}

/** The actions whose first argument is an idempotency key, which their rows leave out. */
export const KEYED_ACTIONS = sourceFiles()
  .flatMap((file) => [
    ...readFileSync(file, "utf8").matchAll(/(\w+) = (?:keyed|starting)Action\(/g),
  ])
  .map(([, name]) => name);

export async function findActions(): Promise<Map<string, Action>> {
  const actions = new Map<string, Action>();
  for (const file of sourceFiles()) {
    const source = readFileSync(file, "utf8");
    if (!DIRECTIVE.test(source)) continue;
    if (!DIRECTIVE_OF_FILE.test(source))
      throw new Error(`${file} has an action inside a function, which the table cannot call.`);
    for (const [name, action] of Object.entries<Action>(await import(file))) {
      if (actions.has(name)) throw new Error(`Two actions are called ${name}. Rename one.`);
      actions.set(name, action);
    }
  }
  return actions;
}
