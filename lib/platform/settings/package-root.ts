import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

/**
 * The folder that holds `package.json`, `prisma/` and `examples/`. Searched for, because this code
 * runs both from `lib/` and from `dist/`. Not for pages: their bundle does not know where it is.
 */
export function packageRoot(): string {
  let folder = path.dirname(fileURLToPath(import.meta.url));
  while (!existsSync(path.join(folder, "prisma", "migrations"))) {
    const parent = path.dirname(folder);
    if (parent === folder) throw new Error("This copy of Switchboard has no prisma/migrations.");
    folder = parent;
  }
  return folder;
}
