import { availableParallelism } from "node:os";
import { DuckDBInstance, type DuckDBConnection } from "@duckdb/node-api";

const OPTIONS = {
  autoinstall_known_extensions: "false",
  autoload_known_extensions: "false",
  allow_community_extensions: "false",
  allow_persistent_secrets: "false",
  // Nothing spills to disk. The limit is below the process's own, so that DuckDB can name the cause.
  temp_directory: "",
  memory_limit: "1GiB",
  threads: String(Math.min(availableParallelism(), 4)),
};

/** Opening a database takes as long as most queries, so the next is opened while no job waits. */
let spare: Promise<DuckDBInstance> | undefined;

/** Runs `work` on an empty database, so that no job sees anything of another. */
export async function withDuckDb<Result>(
  work: (connection: DuckDBConnection) => Promise<Result>,
): Promise<Result> {
  const opening = spare ?? DuckDBInstance.create(":memory:", OPTIONS);
  spare = undefined;
  const instance = await opening;
  const connection = await instance.connect();
  try {
    return await work(connection);
  } finally {
    connection.closeSync();
    instance.closeSync();
    spare ??= DuckDBInstance.create(":memory:", OPTIONS);
  }
}
