import pg from "pg";
import { afterEach, expect, test, vi } from "vitest";
import type { Body } from "@/test/api-client";
import { call, http, line, offered, set, superAgent, turns } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { startService } from "@/test/web-service";

const api = useRuntime();

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

/** Runs a workflow once to fill the caches, and again to list its statements, BEGIN and COMMIT aside. */
async function observe(workflow: Body, ids: string[]): Promise<() => string[]> {
  await api.start(workflow, undefined, { wait: true });
  const spy = vi.spyOn(pg.Client.prototype, "query");
  // On a slow machine, records that linger would get a write of their own.
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const run = await api.start(workflow, undefined, { wait: true });
  vi.useRealTimers();
  expect(run.status).toBe("succeeded");
  return () =>
    (spy.mock.calls as Body[]).flatMap(([query, values = query.values ?? []]) => {
      const sent = typeof values === "function" ? (query.values ?? []) : values;
      const isOurs = [run.id, workflow.id, ...ids].some((id) => JSON.stringify(sent).includes(id));
      const isSweep = Array.isArray(sent[0]) || query.name === "notify";
      const text = query.text ?? query;
      const name = text.includes('"dbos".') ? "dbos" : query.name?.replace(/-\d+$/, "");
      return isOurs && !isSweep ? [name ?? text] : [];
    });
}

const chain = line(
  "Chain",
  Array.from({ length: 10 }, (_, index) => set(`s${index}`, { message: "{{ previous.message }}" })),
);

test("a pure run whose caller waits takes two statements", async () => {
  const project = await api.project();
  const statements = await observe(await project.publish(chain), [project.id]);
  expect(statements()).toEqual(["find-workflow", "write-computed"]);
});

test("an agent that calls three pure workflows takes 11 statements, and 14 of DBOS", async () => {
  const project = await api.project();
  const model = await project.model((request) => {
    const calls = offered(request).map((name) => call(name));
    return turns(calls, { text: "Done." })(request);
  });
  for (const name of ["One", "Two", "Three"]) await project.publish(line(name, [set("answer")]));
  const door = await project.publish(line("Door", [superAgent()]));
  const [connection] = (await api.ok("GET", `/projects/${project.id}/llm-configs`)).data;
  const statements = await observe(door, [project.id, connection.id]);
  expect(model.requests.at(-1)?.toolResults).toHaveLength(3);

  const checkpoint = Array(5).fill("dbos");
  const request = ["write-records", "read-connections"];
  const expected = [
    ...["find-workflow", "insert-run", "dbos", "dbos"],
    ...["project-revision", "choose-connection", ...checkpoint],
    ...[...request, ...checkpoint, "write-records", ...request],
    ...["write-records", "read-execution", "dbos", "dbos"],
  ];
  await expect.poll(() => statements().sort()).toEqual(expected.sort());
});

test("a line of calls takes one write for each, whose record stands for its checkpoint", async () => {
  const [project, service] = [await api.project(), await startService()];
  const statements = await observe(
    await project.publish(line("Call", [http("one", service.url), http("two", service.url)])),
    [],
  );
  expect(statements()).toEqual([
    "find-workflow",
    "insert-run",
    "write-records",
    "write-records",
    "write-records",
    "read-execution",
  ]);
});

test("runs that are stored together each get their own answer and steps, as a later read has them", async () => {
  const workflow = await (await api.project()).publish(chain);
  const messages = ["plain", "nul \0", "half \ud800", 'quote " \\ {}'];
  const more = { wait: true, user_id: "ada" };
  const runs = await Promise.all(messages.map((message) => api.start(workflow, { message }, more)));
  expect(runs.map(({ output }) => output.message)).toEqual(messages);
  for (const run of runs) {
    const { steps, children: _children, ancestors: _ancestors, ...read } = await api.execution(run);
    expect(run).toEqual(read);
    expect(steps.map((step: Body) => step.output)).toEqual(Array(12).fill(run.output));
  }
});

test("a pure run too large to share a statement is stored all the same", async () => {
  const message = "x".repeat(100_000);
  const run = await (await api.project()).run(chain, { message });
  expect(run.output).toEqual({ message });
  expect(run.steps).toHaveLength(12);
});
