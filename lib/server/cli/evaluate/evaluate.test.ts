import { writeFileSync } from "node:fs";
import path from "node:path";
import { afterAll, expect, it } from "vitest";
import { Api, closeModels } from "@/test/api-client";
import { usedDataDir } from "@/test/data-directory";
import { call, line, superAgent } from "@/test/documents";
import { TestSet } from "@/test/evaluations";
import { QUICK_INTERVALS } from "@/test/intervals";
import { cleanUp, runCommand, startServer, temporaryFolder } from "@/test/process";

afterAll(() => Promise.all([cleanUp(), closeModels()]));

it("tells the outcome by its exit code, and an evaluation goes on after its server is killed", async () => {
  const variables = {
    SWITCHBOARD_DATA_DIR: usedDataDir(),
    SWITCHBOARD_INTERVALS: `${QUICK_INTERVALS},heartbeat=200`,
  };
  let server = await startServer(variables);
  const api = new Api((address, init) => fetch(server.url + address, init));
  const project = await api.project();
  let hangsAt = Infinity;
  const model = await project.model(({ index, toolResults }) => {
    if (index === hangsAt) return new Promise(() => {});
    return toolResults.length > 0 ? { text: "Done." } : { calls: [call("uc_leave")] };
  });
  await project.publish(line("Leave"));
  await project.publish(line("Door", [superAgent()]));
  const file = path.join(temporaryFolder(), "cases.csv");
  writeFileSync(file, "question,capability\nA,leave\nB,leave\nC,leave\nD\u001b[0m,none\n");
  const evaluate = (...words: string[]) =>
    runCommand(["eval", "--project", project.id, ...words], variables);

  const first = await evaluate("Checks", "--cases", file, "--workflow", "door");
  expect(first.code).toBe(1);
  expect(first.stdout).toContain("Took leave for no capability: 1");
  expect(first.stdout).toContain("Accuracy: 3 of 4, 75% (95% interval 30 to 95%)");
  expect(first.stdout).not.toContain("\u001b");
  const [enough, missing] = await Promise.all([
    evaluate("Checks", "--min-accuracy", "75", "--baseline", "--json"),
    evaluate("Check"),
  ]);
  const { evaluation, comparison } = JSON.parse(enough.stdout);
  expect([enough.code, comparison.cases]).toEqual([0, 4]);
  expect(missing).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean "Checks"?'),
  });

  const before = model.requests.length;
  hangsAt = before + 3;
  const set = new TestSet(api, evaluation.set_id);
  const started = await set.start({ concurrency: 1 });
  await expect.poll(() => model.requests.length, { timeout: 30_000 }).toBe(hangsAt + 1);
  await server.kill("SIGKILL");
  server = await startServer(variables);
  expect(await set.ended(started)).toMatchObject({ status: "finished", checked: 4, passed: 3 });
  // Two for each case, and the one that was in flight once more.
  expect(model.requests.length - before).toBe(9);
});
