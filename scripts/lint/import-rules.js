import { isBuiltin } from "node:module";
import path from "node:path";
import { ROOT } from "../steps/commands.js";
import { LAYERS } from "./layers.js";

const PACKAGES = [
  {
    matches: (name) => /^@dbos-inc\/[^/]+\//.test(name),
    allows: (file) => file === "lib/server/backup/checkpoint-schema.ts",
    message: "Use DBOS through its public API.",
  },
  {
    matches: (name) => /^@dbos-inc\/[^/]+$/.test(name),
    allows: (file) => file === "lib/engine/dbos.ts",
    message: "Only lib/engine/dbos.ts imports DBOS.",
  },
  {
    matches: (name) => /^next($|\/)/.test(name),
    allows: (file) => !file.startsWith("lib/") || /^lib\/server\/(cli|actions)\//.test(file),
    message: "In lib, only lib/server/cli and lib/server/actions import Next.",
  },
  {
    matches: (name) => /^(react|react-dom|@xyflow\/react|@tanstack\/react-query)($|\/)/.test(name),
    allows: (file) => !file.startsWith("lib/"),
    message: "lib imports no React.",
  },
  {
    matches: isBuiltin,
    allows: (file) => !file.startsWith("lib/core/"),
    message: "The browser runs lib/core, so it imports none of Node's modules.",
  },
];

/** Why `file` may not import our module `target`, or null. Both are paths from the root. */
function layerFault(file, target) {
  const [from, to] = [file, target].map((name) => name.split("/").slice(0, -1));
  const depth = from.findIndex((folder, index) => folder !== to[index]);
  // A folder and the folders inside it are one unit.
  if (depth === -1 || depth === to.length) return null;
  const parent = from.slice(0, depth).join("/");
  if (parent !== "" && from[0] !== "lib") return null;
  if (from[1] === "engine" && to[1] === "nodes")
    return "lib/engine may not import lib/nodes. It is handed the registry of nodes.";
  const order = LAYERS[parent] ?? [];
  if (order.slice(0, Math.max(order.indexOf(from[depth]), 0)).includes(to[depth])) return null;
  if (parent === "" && !order.includes(to[0]))
    return "The product ships without its tests and scripts.";
  const [importer, imported] = [from, to].map((folders) => folders.slice(0, depth + 1).join("/"));
  return `${importer} may not import ${imported}. A folder imports only those before it in scripts/lint/layers.js.`;
}

function importFault(file, name) {
  if (name.startsWith("@/")) return layerFault(file, name.slice(2));
  if (name.startsWith(".")) return layerFault(file, path.posix.join(file, "..", name));
  return PACKAGES.find(({ matches, allows }) => matches(name) && !allows(file))?.message ?? null;
}

/** Judges every form of import by its path alone, so those of types count too. */
export const importRules = {
  create(context) {
    const file = path.relative(ROOT, context.filename).replaceAll(path.sep, "/");
    function check({ source }) {
      const message = typeof source?.value === "string" && importFault(file, source.value);
      if (message) context.report({ node: source, message });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
      TSImportType: check,
    };
  },
};
