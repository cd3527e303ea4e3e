import { describe, expect, it } from "vitest";
import { stepOf } from "@/test/api-client";
import {
  agent,
  call,
  end,
  fields,
  forEach,
  http,
  line,
  offered,
  set,
  start,
  subWorkflow,
  superAgent,
  turns,
} from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { decision, supervisor, team } from "@/test/teams";
import { gate, NEVER, startService } from "@/test/web-service";

const api = useRuntime();

const echo = (name = "Echo", more = {}) =>
  line(name, [start(fields({ n: "integer" })), end({ got: "{{ input.n }}" })], more);
const fetcher = (url, name = "Fetch") =>
  line(name, [
    start(fields({ n: "integer" })),
    http("get", `${url}/{{ input.n }}`),
    end("{{ input.n }}"),
  ]);
const each = (target, config = {}, name = "Each") =>
  line(name, [start(fields({ list: {} })), forEach(target, config)]);
const task = (name) =>
  line(name, [
    start(fields({ n: "integer" })),
    { id: "ask", type: "human_task", config: { title: "{{ input.n }}?" } },
    end("{{ input.n }}"),
  ]);
const itemsOf = (run, query = "") =>
  api.ok("GET", `/executions/${run.id}/steps/${stepOf(run, "each").id}/items${query}`);

describe("a Sub-workflow", () => {
  it("runs the version that was published when the run started", async () => {
    const project = await api.project();
    const held = gate();
    const service = await startService(() => held.opened);
    const child = await project.publish(echo());
    const nodes = [http("hold", service.url), subWorkflow("echo", { input: { n: 7 } })];
    const parent = await project.publish(line("Parent", nodes));
    const started = await api.start(parent);
    await api.republish(child, line("Echo", [start({}), end("newer")]));
    held.open();
    expect(await api.final(started)).toMatchObject({
      output: { got: 7 },
      children: [{ version: 1 }],
    });
    expect((await api.run(parent)).output).toBe("newer");

    await api.ok("POST", `/workflows/${child.id}/unpublish`);
    expect((await api.run(parent)).error.code).toBe("not_published");
  });

  it("names the child that failed, refused its input or is closed to workflows", async () => {
    const project = await api.project();
    const service = await startService(() => ({ status: 400 }));
    await project.publish(fetcher(service.url));
    await project.publish(echo("Closed", { access: { via: ["api"] } }));
    const errorOf = async (target, input) =>
      (await project.run(line("Parent", [subWorkflow(target, { input })]))).error;
    expect(await errorOf("fetch", { n: 1 })).toMatchObject({
      code: "child_failed",
      message: expect.stringMatching(/^"Fetch" failed at "get" .*400/),
    });
    expect((await errorOf("fetch", { n: "1" })).message).toBe(
      '"Fetch" refused its input: n must be a whole number.',
    );
    expect((await errorOf("closed", { n: 1 })).code).toBe("access_denied");
  });

  it("leaves a child to go on alone, whose human task does not count against its parent", async () => {
    const project = await api.project();
    await project.publish(task("Ask"));
    await project.publish(line("Waits", [subWorkflow("ask", { input: { n: 1 } })]));
    await project.publish(each("ask"));
    const run = await project.run(
      line("Leaves", [subWorkflow("ask", { input: { n: 1 }, wait: false })]),
    );
    expect(run).toMatchObject({
      status: "succeeded",
      output: { execution_id: run.children[0].id },
    });
    await api.until(run.children[0], ({ status }) => status === "waiting");

    await project.publish(line("Door", [superAgent()]));
    await project.publish(line("Opens", [subWorkflow("door", { wait: false })]));
    const { data } = await api.ok("GET", `/projects/${project.id}/capabilities`);
    const having = (trait) => data.filter((it) => it.published[trait]).map((it) => it.slug);
    expect(having("contains_human_task")).toEqual(["ask", "waits", "each"]);
    expect(having("contains_orchestrator")).toEqual(["door", "opens"]);
  });

  it("stops a chain at five runs, and one that comes back to a workflow", async () => {
    const project = await api.project();
    const calling = (name, target) => line(name, [subWorkflow(target, { input: "{{ input }}" })]);
    const chain = [await project.publish(line("w0"))];
    for (let level = 1; level <= 5; level++)
      chain.push(await project.publish(calling(`w${level}`, `w${level - 1}`)));
    expect((await api.run(chain[4])).output).toEqual({ message: "hi" });
    expect((await api.run(chain[5])).error.code).toBe("depth_exceeded");
    await api.republish(chain[0], calling("w0", "w1"));
    expect((await api.run(chain[1])).error.code).toBe("cycle");
  });

  it("is a problem at save if its target is unknown, unpublished or its own workflow", async () => {
    const project = await api.project();
    await project.draft(echo());
    const parent = await project.publish(line("Parent"));
    const codes = [];
    for (const target of ["nothing", "echo", "parent"]) {
      const { problems } = await api.save(parent, line("Parent", [subWorkflow(target)]));
      codes.push(...problems.map(({ code }) => code));
    }
    expect(codes).toEqual(["unknown_workflow", "not_published", "cycle"]);
  });

  it("hands files down and up, and none that has not reached the run", async () => {
    const project = await api.project();
    const service = await startService(() => ({
      body: "made",
      headers: { "content-type": "text/plain" },
    }));
    const read = (source) => ({ id: "read", type: "extract", config: { source } });
    await project.publish(
      line("Make", [
        start({}),
        http("get", service.url, { response: "file" }),
        end(["{{ get.body }}"]),
      ]),
    );
    await project.publish(
      line("Read", [start(fields({ file: "file" })), read("input.file"), end("{{ read.text }}")]),
    );
    const reading = (source) => forEach("read", { source, item_field: "file" });
    const run = await project.run(line("Both", [subWorkflow("make"), reading("sub")]));
    expect(run.output).toEqual({ results: ["made"], errors: [] });

    const { id } = await project.upload("other.txt", "private");
    const refused = await project.run(line("Guess", [start({}), reading("input.list")]), {
      list: [id],
    });
    expect(refused.error.message).toContain("is not a file of this run");
  });
});

describe("a For Each", () => {
  it("keeps the order of the items and to its concurrency, and lists those that failed", async () => {
    const project = await api.project();
    const lastCame = gate();
    const service = await startService(async ({ url }) => {
      if (url === "/4") lastCame.open();
      if (url === "/0") await lastCame.opened;
      return { status: url === "/2" ? 400 : 200 };
    });
    await project.publish(fetcher(service.url));
    const document = each("fetch", { concurrency: 2, on_item_error: "continue" });
    const run = await project.run(document, { list: [0, 1, 2, "three", 4] });
    expect(run.output).toMatchObject({
      results: [0, 1, null, null, 4],
      errors: [
        { index: 2, message: expect.stringContaining("400") },
        { index: 3, code: "invalid_input" },
      ],
    });
    expect(service.paths().filter((path) => path !== "/0")).toEqual(["/1", "/2", "/4"]);

    expect(await itemsOf(run, "?status=failed&limit=1")).toMatchObject({
      data: [{ index: 2, status: "failed", input_preview: '{"n":2}' }],
      next_cursor: "3",
      counts: { all: 5, failed: 2, unfinished: 0 },
    });
    expect((await itemsOf(run, "?status=failed&cursor=3")).data).toMatchObject([
      { index: 3, status: "refused" },
    ]);
  });

  it("fails with the first item that does, cancels the others and starts no more", async () => {
    const project = await api.project();
    const service = await startService(({ url }) => (url === "/1" ? { status: 400 } : NEVER));
    await project.publish(fetcher(service.url));
    const run = await project.run(each("fetch", { concurrency: 2 }), { list: [0, 1, 2, 3] });
    expect(run.error).toMatchObject({
      code: "child_failed",
      message: expect.stringMatching(/^Item 1: "Fetch" failed/),
    });
    expect((await itemsOf(run)).data.map(({ status }) => status)).toEqual(["cancelled", "failed"]);
  });

  it("tries again only the items that have not succeeded", async () => {
    const project = await api.project();
    const service = await startService(() => ({
      status: service.requests.length === 2 ? 500 : 200,
    }));
    await project.publish(fetcher(service.url));
    const retry = { attempts: 2, backoff_seconds: 0 };
    const run = await project.run(each("fetch", { concurrency: 1, retry }), { list: [0, 1, 2] });
    expect(run.output.results).toEqual([0, 1, 2]);
    expect(service.paths()).toEqual(["/0", "/1", "/1", "/2"]);
    expect((await itemsOf(run)).counts).toEqual({ all: 3, failed: 0, unfinished: 0 });
  });

  it("takes whole inputs and an empty list, and starts nothing for a list that will not do", async () => {
    const project = await api.project();
    await project.publish(echo());
    const workflow = await project.publish(each("echo", { item_field: null, max_items: 2 }));
    const run = (list) => api.run(workflow, { list });
    expect((await run([{ n: 1 }])).output).toEqual({ results: [{ got: 1 }], errors: [] });
    expect((await run([])).output).toEqual({ results: [], errors: [] });
    for (const [list, code] of [
      ["text", "type_mismatch"],
      [[{}, {}, {}], "limit_exceeded"],
      [[{ n: 1 }, 2], "invalid_input"],
    ])
      expect(await run(list)).toMatchObject({ error: { code }, children: [] });
  });

  it("loses no item whose run waits for a person", async () => {
    const project = await api.project();
    await project.publish(task("Ask"));
    const started = await api.start(await project.publish(each("ask", { concurrency: 2 })), {
      list: [0, 1, 2],
    });
    await api.until(started, ({ status }) => status === "waiting");
    const open = async () =>
      (await api.ok("GET", `/projects/${project.id}/tasks?status=open`)).data;
    for (const title of ["1?", "2?", "0?"]) {
      await expect
        .poll(open, { timeout: 20_000 })
        .toContainEqual(expect.objectContaining({ title }));
      const { id } = (await open()).find((it) => it.title === title);
      await api.ok("POST", `/tasks/${id}/complete`, { decision: "approved" });
    }
    expect((await api.final(started)).output).toEqual({ results: [0, 1, 2], errors: [] });
  });
});

it("retries no child that met a limit, however far down", async () => {
  const project = await api.project();
  const retry = { attempts: 2, backoff_seconds: 0 };
  const model = await project.model(() => decision("a"));
  const endless = [supervisor("boss", ["a"], { max_iterations: 2 }), set("a")];
  await project.publish(team(endless));
  await project.publish(line("Middle", [subWorkflow("team", { input: "{{ input }}" })]));
  const runs = [
    await project.run(line("Top", [subWorkflow("middle", { input: "{{ input }}", retry })])),
    await project.run(each("team", { item_field: "message", retry }), { list: ["hi"] }),
  ];
  expect(model.requests).toHaveLength(4);
  for (const { error } of runs)
    expect(error).toMatchObject({
      code: "child_limit",
      message: expect.stringContaining("(max_iterations)"),
    });
});

it("offers an Agent no picked workflow that is closed to agents", async () => {
  const project = await api.project();
  const model = await project.model(turns([call("uc_closed", { n: 1 })]));
  await project.publish(echo("Open", { access: { via: ["agent"] } }));
  const closing = await project.publish(echo("Closed"));
  const door = await project.publish(
    line("Door", [agent({ tool_workflow_ids: ["open", "closed"] })]),
  );
  await api.republish(closing, echo("Closed", { access: { via: ["workflow"] } }));
  expect(await api.run(door)).toMatchObject({ status: "succeeded", children: [] });
  expect(offered(model.requests[0])).toEqual(["uc_open"]);
});
