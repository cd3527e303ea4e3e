// @module-tag long
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { createLog } from "@/lib/platform/settings/create-log";
import { setLog } from "@/lib/platform/settings/log";
import { commandLineOf } from "@/lib/platform/settings/processes";
import { usedDataDir } from "@/test/data-directory";
import { postgresPidIn } from "@/test/leftovers";
import { cleanUp, temporaryFolder } from "@/test/process";
import { query } from "@/test/query";
import { openLocalPostgres, type LocalPostgres } from "./local-postgres";

setLog(createLog("silent"));

const opened: LocalPostgres[] = [];
afterEach(async () => {
  vi.unstubAllEnvs();
  for (const postgres of opened.splice(0)) await postgres.close();
  await cleanUp();
});

async function open(dataDir: string, programFolders?: string[]) {
  const postgres = await openLocalPostgres(dataDir, programFolders);
  opened.push(postgres);
  return postgres;
}

const remember = ({ url }) => query(url, "CREATE TABLE kept AS SELECT 'Ünï 🙂' AS note");
const recall = async ({ url }) => (await query(url, "SELECT note FROM kept"))[0].note;

async function stoppedWithData() {
  const dataDir = usedDataDir();
  const postgres = await open(dataDir);
  await remember(postgres);
  const lockFile = path.join(dataDir, "postgres/data/postmaster.pid");
  const lock = fs.readFileSync(lockFile, "utf8");
  await postgres.close();
  return { dataDir, lockFile, lock };
}

test("it is private, durable and UTF-8, under a closed parent with spaces and in the C locale", async () => {
  vi.stubEnv("LC_ALL", "C");
  vi.stubEnv("PGPORT", "1");
  const dataDir = path.join(temporaryFolder(), "my data's folder");
  const { url } = await open(dataDir);
  const [facts] = await query(
    url,
    `SELECT current_setting('fsync') AS fsync, current_setting('server_encoding') AS encoding,
            current_setting('listen_addresses') AS addresses, lower('Ü') AS lower`,
  );
  expect(facts).toEqual({ fsync: "on", encoding: "UTF8", addresses: "127.0.0.1", lower: "ü" });
  const guess = Object.assign(new URL(url), { password: "guess" }).href;
  await expect(query(guess, "SELECT 1")).rejects.toThrow("password authentication failed");
  expect(fs.statSync(path.join(dataDir, "postgres/password")).mode & 0o777).toBe(0o600);
});

test("several can open a new directory at once, and the last one out stops the server", async () => {
  const dataDir = temporaryFolder();
  const [one, two, three] = await Promise.all([open(dataDir), open(dataDir), open(dataDir)]);
  await remember(one);
  await one.close();
  expect(await recall(three)).toBe("Ünï 🙂");
  const pid = postgresPidIn(dataDir)!;
  await Promise.all([two.close(), three.close()]);
  expect(commandLineOf(pid)).toBe("");
  expect(fs.readdirSync(path.join(dataDir, "postgres"))).toEqual(["data", "log", "password"]);
});

test("one that arrives as the last one leaves gets a working server", async () => {
  const { dataDir } = await stoppedWithData();
  let current = await open(dataDir);
  for (const delay of [0, 5, 15, 30, 60]) {
    const leaving = new Promise((resolve) => setTimeout(resolve, delay)).then(current.close);
    current = await open(dataDir);
    await leaving;
    expect(await recall(current)).toBe("Ünï 🙂");
  }
});

test("two directories run side by side", async () => {
  const [one, two] = await Promise.all([open(temporaryFolder()), open(usedDataDir())]);
  await remember(one);
  await expect(recall(two)).rejects.toThrow("does not exist");
  await two.close();
  expect(await recall(one)).toBe("Ünï 🙂");
});

test("a server that is killed comes back at the same address with its data", async () => {
  const dataDir = usedDataDir();
  const postgres = await open(dataDir);
  await remember(postgres);
  const pid = postgresPidIn(dataDir)!;
  process.kill(pid, "SIGKILL");
  await expect.poll(() => recall(postgres), { timeout: 40_000 }).toBe("Ünï 🙂");
  expect(postgresPidIn(dataDir)).not.toBe(pid);
  await postgres.close();
  expect(postgresPidIn(dataDir)).toBeNull();
});

test("a lock that names an unrelated process neither blocks the start nor harms that process", async () => {
  const { dataDir, lockFile, lock } = await stoppedWithData();
  const { uid, gid } = fs.statSync(path.dirname(lockFile));
  const stranger = spawn("sleep", ["60"], { uid, gid, cwd: "/" });
  fs.writeFileSync(lockFile, lock.replace(/^\d+/, String(stranger.pid)));
  fs.chownSync(lockFile, uid, gid);
  const postgres = await open(dataDir);
  expect(await recall(postgres)).toBe("Ünï 🙂");
  await postgres.close();
  expect(commandLineOf(stranger.pid!)).toBe("sleep 60");
  stranger.kill();
});

test("a copy of a directory gets its own server, though its lock names the original's", async () => {
  const { dataDir, lockFile } = await stoppedWithData();
  const copy = temporaryFolder();
  fs.cpSync(dataDir, copy, { recursive: true });
  fs.chmodSync(path.join(copy, "postgres/data"), 0o755);
  const original = await open(dataDir);
  fs.copyFileSync(lockFile, lockFile.replace(dataDir, copy));
  const second = await open(copy);
  await query(second.url, "UPDATE kept SET note = 'changed'");
  expect(await recall(original)).toBe("Ünï 🙂");
});

test("a database of another major version is refused and left as it is", async () => {
  const { dataDir } = await stoppedWithData();
  const versionFile = path.join(dataDir, "postgres/data/PG_VERSION");
  const version = fs.readFileSync(versionFile);
  fs.writeFileSync(versionFile, "99\n");
  await expect(open(dataDir)).rejects.toThrow(/made by PostgreSQL 99, and only \d+.* was found/);
  fs.writeFileSync(versionFile, version);
  expect(await recall(await open(dataDir))).toBe("Ünï 🙂");
});

test("a server that cannot start says why", async () => {
  const { dataDir } = await stoppedWithData();
  fs.appendFileSync(path.join(dataDir, "postgres/data/postgresql.conf"), "no_such_setting = 1\n");
  await expect(open(dataDir)).rejects.toThrow(
    /did not start: configuration file .* contains errors/,
  );
});

test("with none installed the packaged one is used, and the directory then stays with its version", async () => {
  const dataDir = temporaryFolder();
  const packaged = await open(dataDir, []);
  expect(packaged.programs.embedded).toBe(true);
  await remember(packaged);
  await packaged.close();
  const again = await open(dataDir);
  expect(again.programs.major).toBe(packaged.programs.major);
  expect(await recall(again)).toBe("Ünï 🙂");
});
