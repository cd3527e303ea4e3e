import type { DuckDBConnection } from "@duckdb/node-api";
import { StepError } from "@/lib/core/errors";

interface Parsed {
  error: boolean;
  error_type?: string;
  error_message?: string;
  statements?: unknown[];
}

interface SyntaxNode {
  type?: unknown;
  class?: unknown;
  function?: SyntaxNode;
  function_name?: string;
  table_name?: string;
  schema_name?: string;
  catalog_name?: string;
}

/** These make rows of their arguments alone. */
const TABLE_FUNCTIONS = /^(?:range|generate_series|unnest|json_each|json_tree)$/i;
/** These tell of the process and its settings. */
const INTERNAL_FUNCTIONS =
  /^(?:current_setting|getenv|write_log|json_serialize_plan|pg_.*|duckdb_.*)$/i;
const INTERNAL_TABLES = /^(?:duckdb|pg|pragma|sqlite)_|[./\\]/i;
const ONE_SELECT =
  "Only one SELECT statement can be run: the tables are read-only. A PIVOT must list its values with IN.";

/**
 * Refuses, by DuckDB's own parse, all but one SELECT over `tables`. The sealed database is what keeps
 * files and the network out of reach. This keeps its settings and paths out of sight.
 */
export async function checkSql(
  connection: DuckDBConnection,
  sql: string,
  tables: string[],
): Promise<void> {
  const reader = await connection.runAndReadAll("SELECT json_serialize_sql($1::VARCHAR)", [sql]);
  const known = new Set(tables.map((name) => name.toLowerCase()));
  const parsed = JSON.parse(String(reader.value(0, 0)), (_, node: SyntaxNode | null) => {
    const name = node && forbiddenName(node, known);
    if (!name) return node;
    const message = `${name} is not available. Query only these tables: ${tables.join(", ")}.`;
    throw new StepError("sql_error", message);
  }) as Parsed;
  if (parsed.error_type === "parser") {
    throw new StepError("sql_error", `Parser Error: ${parsed.error_message}`);
  }
  if (parsed.error || parsed.statements?.length !== 1) throw new StepError("sql_error", ONE_SELECT);
}

function forbiddenName(node: SyntaxNode, known: Set<string>): string | null {
  if (node.type === "TABLE_FUNCTION") {
    const name = node.function?.function_name ?? "That function";
    return TABLE_FUNCTIONS.test(name) ? null : name;
  }
  if (node.function_name && INTERNAL_FUNCTIONS.test(node.function_name)) return node.function_name;
  if (node.type !== "BASE_TABLE") return null;
  const { table_name: table = "", schema_name: schema, catalog_name: catalog } = node;
  if (catalog || (schema && schema !== "main")) return `${schema}.${table}`;
  return INTERNAL_TABLES.test(table) && !known.has(table.toLowerCase()) ? table : null;
}
