import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import pg from "pg";
import { afterEach, expect, test } from "vitest";
import { createMigratedDatabase } from "@/test/database";
import { cleanUp, runCommand, temporaryFolder } from "@/test/process";

afterEach(cleanUp);

test("mirrors a folder with no server up, and names what cannot be read", async () => {
  const folder = temporaryFolder();
  const write = (name: string, text: string) => writeFileSync(path.join(folder, name), text);
  const variables = { DATABASE_URL: (await createMigratedDatabase()).url };
  const sync = (...more: string[]) =>
    runCommand(["knowledge", "sync", folder, "--collection", "Policies", ...more], variables);
  expect((await sync()).stderr).toContain("--allow-empty");

  mkdirSync(path.join(folder, "hr"));
  for (const name of ["hr/a.md", "b.md", "c.md", "f.md", ".hidden"])
    write(name, `Words of ${name}.`);
  expect(await sync("--groups", "hr")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("4 added"),
  });

  write("hr/a.md", "Other words.");
  write("d.pdf", "%PDF-1.4 nothing");
  rmSync(path.join(folder, "b.md"));
  renameSync(path.join(folder, "c.md"), path.join(folder, "e.md"));
  const { code, stdout, stderr } = await sync();
  expect(stdout).toContain("2 added, 1 replaced, 2 deleted, 1 unchanged");
  expect([code, stderr]).toEqual([1, expect.stringContaining("d.pdf: The file is corrupt")]);

  const client = new pg.Client(variables.DATABASE_URL);
  await client.connect();
  const text = "SELECT path FROM knowledge_documents WHERE groups = '{hr}' ORDER BY path";
  const { rows } = await client.query(text).finally(() => client.end());
  expect(rows.map((row) => row.path)).toEqual(["e.md", "f.md", "hr/a.md"]);
});
