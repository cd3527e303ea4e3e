// The Debugger's model, fed by the API with runs that really took place.
import { expect, it } from "vitest";
import { prisma } from "@/lib/platform/db/client";
import { stepOf } from "@/test/api-client";
import { end, fields, forEach, http, humanTask, line, start, subWorkflow } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { startService } from "@/test/web-service";
import { loadedRun } from "@/components/debugger/loaded-run";
import { align } from "@/components/debugger/replay/align";
import { outlineOf } from "@/components/debugger/run-outline";
import { buildTrace } from "@/components/debugger/trace/trace";

const api = useRuntime();

const load = async ({ id }) =>
  loadedRun(await api.ok("GET", `/executions/${id}/trace`), outlineOf({}));
const replay = ({ id }, body = {}) =>
  api.ok("POST", `/executions/${id}/replay`, { wait: true, ...body });

async function differences(...runs) {
  const [left, right] = await Promise.all(
    runs.map(async (run) => {
      const { data } = await api.ok("GET", `/executions/${run.id}/digests`);
      return { ...(await load(run)), digests: new Map(data.map((it) => [it.id, it])) };
    }),
  );
  const rows = align(left, right).filter(({ verdict }) => verdict !== "same");
  return rows.map(({ node, verdict }) => `${node.label} ${verdict}`);
}

async function ticketDesk() {
  let filed = 0;
  const { url } = await startService(() => ({ body: { ticket: ++filed } }));
  return http("file", url, { method: "POST", body: {} });
}

const passOn = (workflow, more = {}) =>
  subWorkflow(workflow.id, { input: { message: "hi" }, ...more });

it("a write that is lost two runs down is a difference, though every output is the same", async () => {
  const project = await api.project();
  const writer = await project.publish(line("Writer", [await ticketDesk(), end("done")]));
  const middle = await project.publish(line("Middle", [passOn(writer)]));
  const run = await project.run(line("Top", [passOn(middle)]));
  expect(await differences(run, await replay(run))).toEqual([]);
  await api.republish(writer, line("Writer", [end("done")]));
  expect(await differences(run, await replay(run, { draft: true }))).toEqual(["Middle changed"]);
});

it("equal items keep their own results in a replay, and have one number everywhere", async () => {
  const project = await api.project();
  const item = await project.publish(
    line("Ticket", [start(fields({ n: "number" })), await ticketDesk(), end("{{ file.body }}")]),
  );
  const each = forEach(item.id, { concurrency: 4 });
  const run = await project.run(line("All", [start(fields({ list: "array" })), each]), {
    list: [7, 7, 7, 7],
  });
  const { data: items } = await api.ok(
    "GET",
    `/executions/${run.id}/steps/${stepOf(run, "each").id}/items`,
  );
  // As if they had begun, and called, in the reverse order.
  for (const { execution_id: id, index } of items) {
    const data = { startedAt: new Date(Date.parse(run.started_at) + 10 - index) };
    await prisma().execution.update({ where: { id }, data });
    await prisma().step.updateMany({ where: { executionId: id }, data });
  }

  const rows = buildTrace(await load(run), new Map()).byKey.get(stepOf(run, "each").id).children;
  expect(rows.map(({ key, label }) => [key, label])).toEqual(
    items.map(({ execution_id, index }) => [execution_id, `Ticket · Item ${index}`]),
  );
  const again = await replay(run);
  expect(again.output).toEqual(run.output);
  expect(await differences(run, again)).toEqual([]);
  expect((await replay(again)).output).toEqual(run.output);
});

it("a run is followed until a child that it did not wait for has ended", async () => {
  const project = await api.project();
  const child = await project.publish(line("Later", [humanTask("ask")]));
  const run = await project.run(line("Top", [passOn(child, { wait: false })]));
  expect(await load(run)).toMatchObject({ run: { status: "succeeded" }, settled: false });
  expect(await differences(run, await replay(run))).toEqual(["Later pending"]);
  await api.ok("POST", `/executions/${run.output.execution_id}/cancel`);
  expect((await load(run)).settled).toBe(true);
});
