import { writeFileSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { Api } from "@/test/api-client";
import { usedDataDir } from "@/test/data-directory";
import { end, fields, http, humanTask, line, start } from "@/test/documents";
import { postgresPidIn } from "@/test/leftovers";
import { cleanUp, runCommand, spawnCommand, startServer, temporaryFolder } from "@/test/process";
import { closeServices, gate, NEVER, startService } from "@/test/web-service";

afterAll(async () => {
  await cleanUp();
  await closeServices();
});

it("answers by itself before any account or server exists, and leaves nothing running", async () => {
  const dataDir = temporaryFolder();
  const message = "How much leave do I have, and what is the per-diem for Berlin?";
  const { code, stdout, stderr } = await runCommand(["run", "front-door", "--message", message], {
    SWITCHBOARD_DATA_DIR: dataDir,
  });
  expect(code).toBe(0);
  expect(stdout).toMatch(/18 of 30 days[^]*62 EUR[^]*not a language model/);
  expect(stderr).toMatch(/^ {2}✓ uc_leave-balance/m);
  expect(stderr).toMatch(/^ {2}✓ uc_expense-policy/m);
  expect(postgresPidIn(dataDir)).toBeFalsy();
});

it("leaves a run that waits for a person, and says where its task is", async () => {
  const dataDir = usedDataDir();
  const file = path.join(temporaryFolder(), "ask.yaml");
  writeFileSync(file, stringify(line("Ask", [humanTask("ask", { title: "Sign it" })])));
  const { code, stdout, stderr } = await runCommand(["run", file, "--message", "hi"], {
    SWITCHBOARD_DATA_DIR: dataDir,
  });
  expect(stderr).toMatch(/waiting for admin: Sign it \(.*\/tasks\/[^]*answer its task/);
  expect({ code, stdout }).toEqual({ code: 3, stdout: "" });
  expect(postgresPidIn(dataDir)).toBeFalsy();
});

describe("with a server up", () => {
  let server, api, project;
  const run = (...words) => runCommand(["run", ...words], { SWITCHBOARD_DATA_DIR: server.dataDir });

  beforeAll(async () => {
    server = await startServer({ SWITCHBOARD_DATA_DIR: usedDataDir() });
    api = new Api((address, init) => fetch(server.url + address, init));
    project = await api.project();
  });

  it("reaches it by --url and --key, and prints the whole execution with --json", async () => {
    const words = [
      "run",
      "expense-policy",
      "--input",
      '{"city":"Paris"}',
      "--json",
      "--url",
      server.url,
      "--key",
    ];
    const { stdout } = await runCommand([...words, server.adminKey]);
    expect(JSON.parse(stdout)).toMatchObject({
      status: "succeeded",
      output: { per_diem: 85 },
      steps: expect.any(Array),
    });
    expect(await runCommand([...words, "wrong"])).toMatchObject({
      code: 1,
      stdout: "",
      stderr: "This key is not valid.\n",
    });
  });

  it("puts attached files into file fields, and attaches the rest", async () => {
    const folder = temporaryFolder();
    const attach = Object.entries({ "a.txt": "Hello", "empty.txt": "" }).flatMap(([name, text]) => {
      writeFileSync(path.join(folder, name), text);
      return ["--attach", path.join(folder, name)];
    });
    const schema = fields({ "photo?": "image", doc: "file" });
    await project.publish(
      line("Takes", [start(schema), end({ response: "{{ input.doc.name }}" })]),
    );
    const { stdout, stderr } = await run("takes", "--user", "ann", ...attach);
    expect(stdout).toBe("a.txt\n");
    expect(stderr).toMatch(/^Warning \(\w+\): empty\.txt: .*empty/m);
    expect((await api.ok("GET", `/projects/${project.id}/files?user_id=ann`)).data).toHaveLength(2);
  });

  it("says that the planner was used when the answer cannot", async () => {
    const { stdout, stderr } = await run("triage", "--message", "Urgent: the lift is stuck.");
    expect(stdout).toContain("Paged the engineer");
    expect(stderr).toContain("not a language model");
  });

  it("runs a file in the project that is chosen, and puts a failure in the exit code", async () => {
    const file = path.join(temporaryFolder(), "greet.yaml");
    writeFileSync(
      file,
      stringify(line("Greet", [start({ type: "object" }), end("Hello {{ input.name }}")])),
    );
    expect(await run(file, "--project", "test", "--input", '{"name":"you"}')).toMatchObject({
      code: 0,
      stdout: "Hello you\n",
    });
    expect(await run(file, "--project", project.id)).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining("input.name finds nothing"),
    });
    expect((await run(file)).stderr).toContain("--project");
  });

  it.each([
    [["front-dor"], 'Did you mean "front-door"?'],
    [["front-door"], "message is required"],
    [["front-door", "--input", "{"], "--input is not valid JSON"],
    [["missing.yaml"], "There is no file missing.yaml."],
  ])("refuses %j in one line", async (words, message) => {
    const { code, stderr } = await run(...words);
    expect(code).toBe(1);
    expect(stderr.trimEnd().split("\n")).toEqual([expect.stringContaining(message)]);
  });

  it("cancels the run on Ctrl-C", async () => {
    const arrived = gate();
    const service = await startService(() => (arrived.open(), NEVER));
    await project.publish(line("Slow", [http("call", service.url)]));
    const command = await spawnCommand(["run", "slow", "--message", "hi", "--json"], {
      SWITCHBOARD_DATA_DIR: server.dataDir,
    });
    await arrived.opened;
    const { code, stdout } = await command.kill("SIGINT");
    expect([code, JSON.parse(stdout).status]).toEqual([130, "cancelled"]);
  });
});
