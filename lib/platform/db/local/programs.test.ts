import fs from "node:fs";
import path from "node:path";
import { afterEach, expect, test } from "vitest";
import { cleanUp, temporaryFolder } from "@/test/process";
import { findAccount } from "./account";
import { restoreLinks } from "./embedded";
import { findPrograms } from "./programs";

afterEach(cleanUp);

function installation(version: string): string {
  const folder = fs.realpathSync(temporaryFolder());
  for (const name of ["initdb", "postgres"]) {
    const script = `#!/bin/sh\necho "${name} (PostgreSQL) ${version}"\n`;
    fs.writeFileSync(path.join(folder, name), script, { mode: 0o755 });
  }
  return folder;
}

test("a new database gets the first installation that is recent enough", async () => {
  const folders = [temporaryFolder(), ...["14.9", "16.2 (Debian)", "18beta1"].map(installation)];
  expect(await findPrograms(folders, null, null)).toEqual({
    folder: folders[2],
    major: 16,
    embedded: false,
  });
});

test("an existing database gets the version that made it", async () => {
  const folders = ["16.2", "18beta1"].map(installation);
  expect((await findPrograms(folders, 18, null)).folder).toBe(folders[1]);
});

test("the links that a skipped install script would have made are restored", async () => {
  const folder = temporaryFolder();
  const link = { source: "native/libpq.so.5.17", target: "native/libpq.so.5" };
  fs.mkdirSync(path.join(folder, "native"));
  fs.writeFileSync(path.join(folder, link.source), "library");
  fs.writeFileSync(path.join(folder, "native/pg-symlinks.json"), JSON.stringify([link]));
  await Promise.all([restoreLinks(folder), restoreLinks(folder)]);
  expect(fs.readFileSync(path.join(folder, link.target), "utf8")).toBe("library");
});

test.runIf(process.getuid?.() === 0)("root uses the first user that the machine has", async () => {
  expect((await findAccount(["no-such-user", "root", "nobody"]))?.uid).toBeGreaterThan(0);
  await expect(findAccount(["no-such-user"])).rejects.toThrow("cannot run as root");
});
