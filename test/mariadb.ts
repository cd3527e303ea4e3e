import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { promisify } from "node:util";
import mysql from "mysql2/promise";
import { freePort } from "@/lib/platform/settings/free-port";
import { serve, serverFolder, systemProgram } from "./system-server";

const PACKAGES = "mariadb-server-core mariadb-client-core";

/** A real MariaDB with one empty database, and an account that may do anything. */
export async function startMariadb(password: string) {
  const folder = serverFolder();
  const shared = [
    ...["--no-defaults", `--datadir=${folder}/data`, "--skip-name-resolve", "--debug-no-sync"],
    ...["--innodb-buffer-pool-size=16M", "--innodb-log-file-size=4M"],
    ...(process.getuid?.() === 0 ? ["--user=root"] : []),
  ];
  systemProgram("my_print_defaults", PACKAGES);
  const install = systemProgram("mariadb-install-db", PACKAGES);
  await promisify(execFile)(install, [...shared, "--skip-test-db"]);
  writeFileSync(
    `${folder}/first.sql`,
    `CREATE DATABASE company CHARACTER SET utf8mb4;\nGRANT ALL ON *.* TO app IDENTIFIED BY '${password}';\n`,
  );
  const port = await freePort();
  const command = [
    ...[systemProgram("mariadbd", PACKAGES), ...shared, "--bind-address=127.0.0.1"],
    ...[`--port=${port}`, `--socket=${folder}/socket`, `--init-file=${folder}/first.sql`],
  ];
  const stop = await serve(command, port, folder);
  const url = `mysql://app:${encodeURIComponent(password)}@127.0.0.1:${port}/company`;

  async function query(sql: string) {
    const connection = await mysql.createConnection({ uri: url, multipleStatements: true });
    try {
      return (await connection.query(sql))[0];
    } finally {
      await connection.end();
    }
  }
  return { url, folder, query, stop };
}
