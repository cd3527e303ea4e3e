import pg from "pg";
import { afterEach, expect, test, vi } from "vitest";
import { prisma } from "@/lib/platform/db/client";
import type { Body } from "@/test/api-client";
import { fields, forEach, humanTask, line, start } from "@/test/documents";
import { useRuntime } from "@/test/runtime";

const api = useRuntime();

afterEach(() => void vi.restoreAllMocks());

test("an answer to one item of a For Each sends nothing for each item that still waits", async () => {
  const project = await api.project();
  const item = await project.publish(
    line("Item", [start(fields({ n: "number" })), humanTask("ask")]),
  );
  const each = [start(fields({ list: "array" })), forEach(item.id, { concurrency: 30 })];
  const run = await api.start(await project.publish(line("Loop", each)), {
    list: [...Array(30).keys()],
  });
  const parked = () => api.until(run, ({ status }) => status === "waiting");
  await parked();
  const [first, ...others] = await project.tasks();

  // A task's notice reads its run.
  await expect
    .poll(() => prisma().task.count({ where: { projectId: project.id, notice: "assigned" } }))
    .toBe(0);
  const spy = vi.spyOn(pg.Client.prototype, "query");
  await api.answer(first);
  await parked();
  const waiting = new Set(others.map((task) => task.execution_id));
  expect(waiting.size).toBe(29);
  const aboutOne = (spy.mock.calls as Body[]).filter(([query, values = query.values]) =>
    [values?.[0], values?.[2]].some((sent) => waiting.has(String(sent))),
  );
  expect(aboutOne).toEqual([]);

  await Promise.all(others.map((task) => api.answer(task)));
  expect((await api.final(run)).output.results).toHaveLength(30);
});
