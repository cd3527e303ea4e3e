import { readFileSync } from "node:fs";
import path from "node:path";
import { afterAll, expect, it } from "vitest";
import { Api } from "@/test/api-client";
import { usedDataDir } from "@/test/data-directory";
import { line } from "@/test/documents";
import { cleanUp, runCommand, startServer, temporaryFolder } from "@/test/process";

afterAll(cleanUp);

it("tells the outcome by its exit code, and writes any name as safe XML", async () => {
  const server = await startServer({ SWITCHBOARD_DATA_DIR: usedDataDir() });
  const project = await new Api((address, init) => fetch(server.url + address, init)).project();
  const input = { message: "hi" };
  await project.publish(line("Good", [], { tests: [{ name: "Runs", input, expect: {} }] }));
  const tests = [{ name: '<a href="b">&\u001b[0m', input, expect: { status: "failed" } }];
  await project.draft(line("Bad", [], { tests }));
  await project.draft({ name: "Broken", nodes: [] });

  const file = path.join(temporaryFolder(), "reports", "junit.xml");
  const test = (...words) =>
    runCommand(["test", "--project", project.id, ...words], {
      SWITCHBOARD_DATA_DIR: server.dataDir,
    });
  const [all, one, none] = await Promise.all([test("--junit", file), test("good"), test("god")]);
  expect(one).toMatchObject({ code: 0, stdout: "good\n  pass  Runs\n" });
  expect(none).toMatchObject({ code: 2, stderr: expect.stringContaining('Did you mean "good"?') });
  expect(all).toMatchObject({ code: 1, stderr: "1 passed, 2 failed.\n" });
  expect(all.stdout).not.toContain("\u001b");
  const xml = readFileSync(file, "utf8");
  expect(xml).toContain('<testsuites name="switchboard" tests="3" failures="2"');
  expect(xml).toContain('name="&#60;a href=&#34;b&#34;&#62;&#38;\uFFFD[0m"');
  expect(xml).toContain('<failure type="status" message="Expected the status failed');
});
