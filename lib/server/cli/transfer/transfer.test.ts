import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { afterAll, expect, it } from "vitest";
import { stringify } from "yaml";
import { Api, offlineProject } from "@/test/api-client";
import { usedDataDir } from "@/test/data-directory";
import { line, subWorkflow } from "@/test/documents";
import { TEST_ADMIN_KEY } from "@/test/keys";
import { cleanUp, runCommand, startServer, temporaryFolder } from "@/test/process";

afterAll(cleanUp);

const textsIn = (folder) =>
  readdirSync(folder).map((it) => readFileSync(path.join(folder, it), "utf8"));

it("validates with no database, and tells the outcome by its exit code", async () => {
  const [folder, dataDir] = [temporaryFolder(), temporaryFolder()];
  writeFileSync(
    path.join(folder, "parent.yaml"),
    stringify(line("Parent", [subWorkflow("child")])),
  );
  const validate = (...words) =>
    runCommand(["validate", ...words], { SWITCHBOARD_DATA_DIR: dataDir }, folder);
  const [whole, alone, absent] = await Promise.all([
    validate("."),
    validate("parent.yaml", "--json"),
    validate("absent"),
  ]);
  expect(whole).toMatchObject({
    code: 1,
    stdout: 'parent.yaml:9: None of these files has the slug "child".\n',
  });
  expect([alone.code, JSON.parse(alone.stdout)]).toEqual([
    0,
    { valid: true, files: 1, problems: [] },
  ]);
  expect(absent).toMatchObject({ code: 2, stderr: "There is no file or folder absent.\n" });
  expect(readdirSync(dataDir)).toEqual([]);
});

it("takes the example project to another, where it exports as the same bytes", async () => {
  const server = await startServer({ SWITCHBOARD_DATA_DIR: usedDataDir() });
  const api = new Api((address, init) => fetch(server.url + address, init));
  const { id } = await offlineProject(api);
  const [first, second] = [temporaryFolder(), temporaryFolder()];
  const local = (...words) => runCommand(words, { SWITCHBOARD_DATA_DIR: server.dataDir });
  const remote = (...words) =>
    runCommand([...words, "--project", id, "--url", server.url, "--key", TEST_ADMIN_KEY]);

  await local("export", "--project", "Help desk", "--out", first);
  expect((await remote("import", first, "--publish")).stdout).toMatch(
    /^created +front-door \(published\)$/m,
  );
  await remote("export", "--published", "--out", second);
  expect(textsIn(second)).toEqual(textsIn(first));

  const door = path.join(first, "front-door.yaml");
  writeFileSync(door, readFileSync(door, "utf8").replace("name: Front door", "name: Reception"));
  expect((await remote("import", first, "--dry-run")).stdout).toMatch(
    /^-name: Front door\n\+name: Reception$/m,
  );
  writeFileSync(door, "name: A\nnodes: [\n");
  expect(await remote("import", first)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/front-door\.yaml:3: .*\nNothing was imported\.\n$/),
  });

  const served = await fetch(`${server.url}/api/v1/workflow.schema.json`);
  expect(JSON.parse((await local("schema")).stdout)).toEqual(await served.json());
});
