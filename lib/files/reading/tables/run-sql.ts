// A job: see lib/platform/offload.
import path from "node:path";
import type { DuckDBConnection } from "@duckdb/node-api";
import { messageOf, StepError } from "@/lib/core/errors";
import type { QueryResult } from "../reading";
import { checkSql } from "./check-sql";
import { withDuckDb } from "./duckdb";
import { resultRows, type ResultBounds } from "./result-rows";
import { sqlName, sqlString } from "./sql-text";

interface Query {
  tables: { name: string; parquet: string }[];
  sql: string;
  bounds: ResultBounds;
}

const LONGEST_ERROR = 1500;

export function runSql({ tables, sql, bounds }: Query): Promise<QueryResult> {
  return withDuckDb(async (connection) => {
    await seal(connection, tables);
    try {
      const names = tables.map(({ name }) => name);
      await checkSql(connection, sql, names);
      return await resultRows(await connection.stream(sql), bounds);
    } catch (error) {
      throw error instanceof StepError ? error : sqlError(messageOf(error), tables);
    }
  });
}

async function seal(connection: DuckDBConnection, tables: Query["tables"]): Promise<void> {
  const statements = [
    `SET allowed_paths = [${tables.map(({ parquet }) => sqlString(parquet)).join(", ")}]`,
    "SET enable_external_access = false",
    ...tables.map(
      ({ name, parquet }) =>
        `CREATE VIEW ${sqlName(name)} AS FROM read_parquet(${sqlString(parquet)}, hive_partitioning = false)`,
    ),
    "SET lock_configuration = true",
  ];
  await connection.run(statements.join(";"));
}

function sqlError(message: string, tables: Query["tables"]): StepError {
  if (message.includes("Out of Memory Error")) {
    return new StepError("sql_memory", "The query needs too much memory. Filter or group earlier.");
  }
  const withoutPaths = tables.reduce(
    (text, { parquet }) => text.replaceAll(path.dirname(parquet), ""),
    message,
  );
  return new StepError("sql_error", withoutPaths.slice(0, LONGEST_ERROR).toWellFormed());
}
