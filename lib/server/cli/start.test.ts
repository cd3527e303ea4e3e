import fs from "node:fs";
import path from "node:path";
import { afterEach, describe, expect, test } from "vitest";
import { freePort } from "@/lib/platform/settings/free-port";
import { commandLineOf } from "@/lib/platform/settings/processes";
import manifest from "@/package.json";
import { usedDataDir } from "@/test/data-directory";
import { createMigratedDatabase } from "@/test/database";
import { postgresPidIn } from "@/test/leftovers";
import { cleanUp, runCommand, spawnCommand, startServer, temporaryFolder } from "@/test/process";
import { listen } from "./serve";
import { readServerFile } from "./server-file";

afterEach(cleanUp);

const START = ["start", "--no-pages"];

async function refusal(variables, cwd?: string): Promise<string> {
  const { code, stdout, stderr } = await runCommand(START, variables, cwd);
  expect({ code, stdout, stderr }).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/^.+\n$/),
  });
  return stderr;
}

test("--version prints the package's version", async () => {
  expect(await runCommand(["--version"])).toMatchObject({
    code: 0,
    stdout: `${manifest.version}\n`,
  });
});

describe("one line and exit code 1", () => {
  test("for a taken port, before anything is written", async () => {
    const taken = await listen("127.0.0.1", 0);
    const dataDir = temporaryFolder();
    const line = await refusal({ PORT: `${taken.port}`, SWITCHBOARD_DATA_DIR: dataDir });
    await taken.close();
    expect(line).toContain(`Port ${taken.port} is already in use`);
    expect(fs.readdirSync(dataDir)).toEqual([]);
  });

  test("for a wrong variable in .env", async () => {
    const cwd = temporaryFolder();
    fs.writeFileSync(path.join(cwd, ".env"), "SWITCHBOARD_RETENTION_DAYS=soon\n");
    expect(await refusal({}, cwd)).toMatch(/^SWITCHBOARD_RETENTION_DAYS must be .*"soon"/);
  });

  test("for an unreachable database, without its password", async () => {
    const port = await freePort();
    const line = await refusal({ DATABASE_URL: `postgres://me:hunter2@localhost:${port}/db` });
    expect(line).toMatch(new RegExp(`localhost:${port} \\(DATABASE_URL\\).*ECONNREFUSED`));
    expect(line).not.toContain("hunter2");
  });

  test("for a data directory that cannot be made", async () => {
    const file = path.join(temporaryFolder(), "file");
    fs.writeFileSync(file, "");
    expect(await refusal({ SWITCHBOARD_DATA_DIR: `${file}/data` })).toContain("DATA_DIR");
  });

  test("for a missing or another secret with DATABASE_URL", async () => {
    const { url: DATABASE_URL, drop } = await createMigratedDatabase();
    expect(await refusal({ DATABASE_URL, SWITCHBOARD_SECRET: "" })).toContain("SECRET is required");
    await (await startServer({ DATABASE_URL })).kill();
    expect(await refusal({ DATABASE_URL, SWITCHBOARD_SECRET: "another" })).toContain(
      "SWITCHBOARD_SECRET is not the secret",
    );
    await drop();
  });
});

describe("with its own PostgreSQL", { tags: ["long"] }, () => {
  test("Ctrl-C, SIGTERM and SIGHUP each leave nothing running", async () => {
    const dataDir = temporaryFolder();
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
      const server = await startServer({ SWITCHBOARD_DATA_DIR: dataDir });
      const postgres = postgresPidIn(dataDir)!;
      expect(commandLineOf(postgres)).toContain("postgres");
      expect(await readServerFile(dataDir)).toEqual({ url: server.url, key: expect.any(String) });
      for (const name of ["server.json", "secret"]) {
        expect(fs.statSync(path.join(dataDir, name)).mode & 0o777).toBe(0o600);
      }

      expect(await server.killGroup(signal)).toMatchObject({ code: 0 });
      expect(commandLineOf(postgres)).toBe("");
      expect(fs.readdirSync(dataDir)).toEqual(["postgres", "secret"]);
    }
  });

  test.each(["postgres/password", "postgres/data"])(
    "Ctrl-C during the start, once there is %s, leaves nothing running",
    async (file) => {
      const command = await spawnCommand(START);
      const exists = () => fs.existsSync(path.join(command.dataDir, file));
      await expect.poll(exists, { timeout: 40_000, interval: 5 }).toBe(true);
      expect(await command.killGroup("SIGINT")).toMatchObject({ code: 0 });
      expect(fs.readFileSync(path.join(command.dataDir, "postgres/log"), "utf8")).toMatch(
        /database system is shut down\n$/,
      );
    },
  );

  test("after kill -9 the next start adopts PostgreSQL, and later stops it", async () => {
    const first = await startServer({ SWITCHBOARD_DATA_DIR: usedDataDir() });
    const postgres = postgresPidIn(first.dataDir)!;
    await first.killGroup("SIGKILL");
    expect(await readServerFile(first.dataDir)).toBeNull();

    const second = await startServer({ SWITCHBOARD_DATA_DIR: first.dataDir });
    expect(postgresPidIn(first.dataDir)).toBe(postgres);
    await second.kill();
    expect(commandLineOf(postgres)).toBe("");
  });

  test("after kill -9 of both, the next start recovers", async () => {
    const first = await startServer({ SWITCHBOARD_DATA_DIR: usedDataDir() });
    const postgres = postgresPidIn(first.dataDir)!;
    await first.killGroup("SIGKILL");
    process.kill(postgres, "SIGKILL");
    const second = await startServer({ SWITCHBOARD_DATA_DIR: first.dataDir });
    expect((await fetch(`${second.url}/api/health`)).status).toBe(200);
  });

  test("a lost secret stops the start, and PostgreSQL with it", async () => {
    const dataDir = usedDataDir();
    fs.rmSync(path.join(dataDir, "secret"));
    const { code, stderr } = await runCommand(START, { SWITCHBOARD_DATA_DIR: dataDir });
    expect([code, stderr]).toEqual([1, expect.stringContaining("Restore that file")]);
    expect(postgresPidIn(dataDir)).toBeNull();
  });
});
