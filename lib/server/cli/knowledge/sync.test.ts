import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { afterEach, expect, test } from "vitest";
import { createMigratedDatabase } from "@/test/database";
import { cleanUp, runCommand, temporaryFolder } from "@/test/process";

afterEach(cleanUp);

test("mirrors a folder with no server up, and names what cannot be read", async () => {
  const folder = temporaryFolder();
  const write = (name: string, text: string) => writeFileSync(path.join(folder, name), text);
  const variables = { DATABASE_URL: (await createMigratedDatabase()).url };
  const sync = () =>
    runCommand(["knowledge", "sync", folder, "--collection", "Policies"], variables);
  expect((await sync()).stderr).toContain("--allow-empty");

  mkdirSync(path.join(folder, "hr"));
  for (const name of ["hr/a.md", "b.md", "c.md", ".hidden"]) write(name, "Some words.");
  expect(await sync()).toMatchObject({ code: 0, stdout: expect.stringContaining("3 added") });

  write("hr/a.md", "Other words.");
  write("d.pdf", "%PDF-1.4 nothing");
  rmSync(path.join(folder, "b.md"));
  const { code, stdout, stderr } = await sync();
  expect(stdout).toContain("1 added, 1 replaced, 1 deleted, 1 unchanged");
  expect([code, stderr]).toEqual([1, expect.stringContaining("d.pdf: The file is corrupt")]);
});
