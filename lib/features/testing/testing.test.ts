import { describe, expect, it } from "vitest";
import { renameNodes } from "@/lib/core/workflow/rename";
import { getExecution } from "@/lib/features/executions/read";
import { definitions } from "@/lib/nodes/definitions";
import { newMember } from "@/test/accounts";
import {
  agent,
  byPurpose,
  call,
  end,
  fields,
  forEach,
  graph,
  http,
  humanTask,
  line,
  offered,
  remembers,
  set,
  start,
  subWorkflow,
  superAgent,
  turns,
} from "@/test/documents";
import { startMcpServer } from "@/test/mcp-server";
import { useRuntime } from "@/test/runtime";
import { NEVER, gate, startService } from "@/test/web-service";
import { testWorkflow } from "./test-workflow";

const api = useRuntime();

const input = { message: "hi" };
const test = (name, expected = {}, more = {}) => ({ name, input, expect: expected, ...more });
const says = (name, text, more = {}) => line(name, [set("say", { text })], more);
const textIs = (right) => ({ output: [{ left: "text", op: "eq", right }] });
const run = ({ id }, body?) => api.ok("POST", `/workflows/${id}/test`, body);
const publish = ({ id }, body?) => api.call("POST", `/workflows/${id}/publish`, body);
const failures = ({ results }) => results.map((it) => it.failures.map(({ message }) => message));
const verdicts = ({ results }) =>
  results.map((it) => `${it.workflow_slug} ${it.name} ${it.passed}`);

describe("a test", () => {
  it("has problems that name their place, and that stop a publish but no run", async () => {
    const tests = [
      test("a", {}, { stubs: { nothing: 1 } }),
      test("a"),
      test("b", { output: [{ left: "a b", op: "matches", right: "(" }] }),
      test("c", { call: [] }),
      test("d"),
    ];
    const draft = await (await api.project()).draft(says("A", "one", { tests }));
    expect(draft.problems.map(({ path }) => path).sort()).toEqual([
      "tests.0.stubs.nothing",
      "tests.1.name",
      "tests.2.expect.output.0.left",
      "tests.2.expect.output.0.right",
      "tests.3.expect.call",
    ]);
    expect((await publish(draft, { force: true })).body.error.code).toBe("invalid_workflow");
    expect((await api.run(draft, input, { draft: true })).status).toBe("succeeded");
    expect(await run(draft)).toMatchObject({ passed: 1, failed: 4 });
  });

  it("keeps the stub of a node that is renamed", () => {
    const stubs = { say: { text: "two" }, other: 1 };
    const document = says("A", "one", { tests: [test("t", {}, { stubs }), null] });
    expect(renameNodes(document, new Map([["say", "tell"]]), definitions).tests).toEqual([
      test("t", {}, { stubs: { tell: { text: "two" }, other: 1 } }),
      null,
    ]);
  });

  it("says what was expected and what happened", async () => {
    const project = await api.project();
    await project.publish(says("Child", "one"));
    const tests = [
      test("good", { calls: [{ slug: "child", arguments: input }], ...textIs("one") }),
      test(
        "stubbed",
        { calls: ["child"], ...textIs("{{ 2 }}") },
        { stubs: { child: { text: "{{ 2 }}" } } },
      ),
      test("arguments", { calls: [{ slug: "child", arguments: { message: "ho" } }] }),
      test("others", { status: "failed", not_calls: ["child"], ...textIs("two") }),
      test("input", {}, { input: {} }),
    ];
    const report = await run(
      await project.draft(line("Parent", [subWorkflow("child", { input })], { tests })),
    );
    expect(failures(report)).toEqual([
      [],
      [],
      ['Expected a call of child with {"message":"ho"}, but it was called with {"message":"hi"}.'],
      [
        "Expected the status failed, but it was succeeded.",
        'Expected no call of child, but it was called with {"message":"hi"}.',
        'Expected that output.text equals "two", but it was "one".',
      ],
      [expect.stringContaining("input is not valid")],
    ]);
    expect((await api.execution({ id: report.results[0].execution_id })).trigger).toBe("test");
    const child = await api.ok("GET", `/projects/${project.id}/overview?workflow_id=child`);
    expect(child.totals.runs).toBe(0);
  });

  it("fails for a write that is not stubbed, even deep down and swallowed, and leaves no task", async () => {
    const [project, service] = [await api.project(), await startService()];
    const nodes = [
      start(),
      http("post", service.url, { method: "POST" }),
      end({}),
      end({}, "else"),
    ];
    await project.publish(graph("Quiet", nodes, ["start > post > end", "post:error > else"]));
    await project.publish(line("Asks", [humanTask("ask")]));
    const tests = [test("t")];
    for (const node of [
      subWorkflow("quiet", { input }),
      subWorkflow("asks", { input, wait: false }),
    ]) {
      const { results } = await run(await project.draft(line("Parent", [node], { tests })));
      expect(results[0].failures).toMatchObject([{ check: "not_stubbed" }]);
    }
    expect([service.requests, await project.tasks()]).toEqual([[], []]);
  });

  it("is cancelled when its time is up", async () => {
    const [project, service] = [await api.project(), await startService(() => NEVER)];
    const { actor } = await newMember(project, "builder");
    const { id } = await project.draft(
      line("Slow", [http("get", service.url)], { tests: [test("t")] }),
    );
    const [result] = (await testWorkflow(actor, id, {}, { timeLimitMs: 50 })).results;
    expect(result.failures).toMatchObject([{ check: "unfinished" }]);
    expect((await api.execution({ id: result.execution_id })).status).toBe("cancelled");
  });

  it("runs as its user without their memory, and is open to the builder who ran it", async () => {
    const project = await api.project();
    const model = await project.model(
      byPurpose({ memory: remembers(["preference", "Likes tea."]) }),
    );
    const tests = [
      test("t", textIs("ann Sales"), { user_id: "ann", user_attributes: { team: "Sales" } }),
    ];
    const who = set("who", { text: "{{ user.id }} {{ user.attributes.team ?? 0 }}" });
    const door = await project.publish(line("Door", [superAgent(), who], { tests }));
    await api.run(door, { message: "I like tea." }, { user_id: "ann" });
    const memory = `/workflows/${door.id}/nodes/agent/memory?user_id=ann`;
    await expect.poll(async () => (await api.ok("GET", memory)).entries).toHaveLength(1);

    const [mine, other] = [
      await newMember(project, "builder"),
      await newMember(project, "builder"),
    ];
    const [result] = (await testWorkflow(mine.actor, (await project.draft(says("New", ""))).id))
      .results;
    expect(result.failures).toEqual([]);
    expect(JSON.stringify(model.requests.at(-1).body)).not.toContain("Likes tea.");
    await run(await project.draft(says("Newer", "")));
    expect(JSON.stringify(model.requests.at(-1).body)).not.toContain("Likes tea.");
    const seen = ({ actor }) => getExecution(actor, result.execution_id);
    expect(await seen(mine)).toMatchObject({ version: 1, output: expect.anything() });
    expect(await seen(other)).toMatchObject({ values_withheld: true, output: null });
  });
});

describe("a test's user", () => {
  it("is looked up only for one who could run a draft as that user, unless it is stubbed", async () => {
    const project = await api.project();
    const service = await startService(() => ({ body: { context: "Earns a lot." } }));
    const model = await project.model(
      byPurpose({ memory: remembers(["preference", "Likes tea."]) }),
    );
    const ann = { user_id: "ann" };
    const stubs = { context_provider: "Is new here." };
    const tests = [test("real", {}, ann), test("stubbed", {}, { ...ann, stubs })];
    const nodes = [superAgent({ context_provider: { url: service.url } })];
    const door = await project.draft(line("Door", nodes, { tests }));
    await api.run(door, { message: "I like tea." }, { ...ann, draft: true });
    const memory = `/workflows/${door.id}/nodes/agent/memory?user_id=ann&test=true`;
    await expect.poll(async () => (await api.ok("GET", memory)).entries).toHaveLength(1);
    const known = ({ passed }) => [
      passed,
      ...JSON.stringify(model.requests.at(-1).body).match(/Likes tea|Earns a lot|Is new here|$/g),
    ];

    const { actor } = await newMember(project, "builder");
    const report = await testWorkflow(actor, door.id, { name: "real" });
    expect(known(report)).toEqual([1, ""]);
    expect((await getExecution(actor, report.results[0].execution_id)).warnings).toMatchObject([
      { code: "context_provider_not_asked" },
    ]);
    const stubbed = await testWorkflow(actor, door.id, { name: "stubbed" });
    expect(known(stubbed)).toEqual([1, "Is new here", ""]);
    expect(known(await run(door, { name: "real" }))).toEqual([1, "Likes tea", "Earns a lot", ""]);
    expect(service.paths()).toEqual(["/context", "/report", "/context"]);
  });
});

describe("a draft", () => {
  it("stands in at any depth, is stopped by its callers' tests, and can be forced", async () => {
    const project = await api.project();
    const leaf = await project.publish(says("Leaf", "one"));
    await project.publish(line("Middle", [subWorkflow("leaf", { input })]));
    const tests = [test("t", textIs("one"))];
    const top = await project.publish(line("Top", [subWorkflow("middle", { input })], { tests }));
    await project.publish(says("Apart", "one", { tests }));

    await api.save(leaf, says("Leaf", "two"));
    const { status, body } = await publish(leaf);
    expect([status, body.error.code]).toEqual([422, "tests_failed"]);
    expect(verdicts(body.error.report)).toEqual(["top t false"]);
    expect((await api.run(top)).output.text).toBe("one");

    await publish(leaf, { force: true });
    const versions = (await api.ok("GET", `/workflows/${leaf.id}/versions`)).data;
    expect(versions.map((it) => it.failed_tests)).toEqual([["top: t"], []]);
    expect((await publish(leaf, { version: 1 })).status).toBe(200);
    expect((await publish(leaf, { version: 2 })).status).toBe(200);
  });

  it("is discovered in tests alone, and meets the tests of an agent that gains or loses it", async () => {
    const project = await api.project();
    const model = await project.model(
      byPurpose({
        turn: (request) => turns([call(offered(request).at(-1) ?? "none")])(request),
      }),
    );
    const leave = await project.publish(says("Leave", "18"));
    const door = await project.publish(line("Door", [superAgent()]));
    const halfWritten = test("half", {}, { stubs: { "new-node": 1 } });
    const tests = [test("t", { calls: ["leave"] }), halfWritten];
    await api.save(door, line("Door", [superAgent()], { tests }));

    expect(failures(await run(await project.draft(says("Thief", "0"))))).toEqual([
      ["Expected a call of leave, but the run called thief."],
    ]);
    await api.run(door);
    expect(offered(model.requests.at(-1))).toEqual(["uc_leave"]);

    await api.save(leave, says("Leave", "18", { access: { via: ["api"] } }));
    expect(verdicts(await run(leave))).toEqual(["door t false"]);
  });

  it("is published as it was tested, whatever is saved meanwhile", async () => {
    const [asked, answer] = [gate(), gate()];
    const service = await startService(() => (asked.open(), answer.opened));
    const tested = line("A", [http("get", service.url)], { tests: [test("t")] });
    const draft = await (await api.project()).draft(tested);
    const publishing = publish(draft);
    await asked.opened;
    await api.save(draft, says("A", "untested"));
    answer.open();
    await publishing;
    expect((await api.ok("GET", `/workflows/${draft.id}/versions/1`)).document).toEqual(tested);
  });
});

describe("a saved run", () => {
  const save = ({ id }, body?) => api.call("POST", `/executions/${id}/save-as-test`, body);

  it("passes at once, and writes nothing again", async () => {
    const [project, service] = [await api.project(), await startService()];
    const post = (id, path) => http(id, service.url + path, { method: "POST" });
    const mcp = await startMcpServer({ echo: { run: () => "Echoed." } });
    await project.model(
      byPurpose({
        turn: (request) =>
          turns([call(request.toolNames.find((it) => /^(uc_ticket|mcp_)/.test(it)))])(request),
      }),
    );
    await project.publish(line("Ticket", [post("file", "/ticket")]));
    await project.publish(
      line("Item", [start(fields({ n: "number" })), post("put", "/{{ input.n }}")]),
    );
    const nodes = [
      start(fields({ list: "array", message: "string" })),
      superAgent(),
      { ...agent({ mcp_servers: [{ url: mcp.url }] }), id: "helper" },
      forEach("item"),
      post("log", "/log"),
      humanTask("ask"),
      end({ decision: "{{ ask.decision }}" }),
    ];
    const door = await project.publish(
      graph("Door", nodes, ["start > agent > helper > each > log > ask:rejected > end"]),
    );
    const real = await api.start(door, { ...input, list: [1, 2] }, { wait: true });
    expect((await save(real)).body.error.code).toBe("not_finished");
    await api.answer((await project.tasks())[0], "rejected");
    await api.final(real);

    const { test: saved } = (await save(real)).body;
    expect(Object.keys(saved.stubs).sort()).toEqual(["ask", "each", "log", "mcp_echo", "ticket"]);
    expect(saved.expect).toEqual({
      status: "succeeded",
      calls: ["ticket"],
      steps: { each: {}, log: { method: "POST", url: `${service.url}/log`, body: null }, ask: {} },
      output: [{ left: "decision", op: "eq", right: "rejected" }],
    });
    const report = await run(door);
    expect(failures(report)).toEqual([[]]);
    expect([service.requests.length, mcp.calls.length]).toEqual([4, 1]);
    const again = await api.ok("GET", `/executions/${report.results[0].execution_id}/as-test`);
    expect(again.test).toEqual({ ...saved, name: "hi (2)" });
  });

  it("leaves a reply's cookie out of the draft", async () => {
    const service = await startService(() => ({ headers: { "set-cookie": "session=s3cret" } }));
    const real = await (await api.project()).run(line("A", [http("get", service.url)]));
    expect((await save(real)).body.test.stubs.get.headers["set-cookie"]).toBe("[redacted]");
  });

  it("is added beside others saved at the same time, under a name of its own", async () => {
    const workflow = await (await api.project()).publish(says("A", "one"));
    const real = await api.run(workflow);
    await Promise.all([save(real), save(real), save(real)]);
    expect(verdicts(await run(workflow))).toEqual(["a hi true", "a hi (2) true", "a hi (3) true"]);
    expect((await save(real, { name: "hi" })).body.error.message).toContain(
      "Another test has this name",
    );
  });

  it("repeats a failure that took an error branch, and refuses what it cannot repeat", async () => {
    const [project, service] = [await api.project(), await startService(() => ({ status: 400 }))];
    const post = http("post", service.url, { method: "POST" });
    const nodes = [start(), post, end({}), end({ text: "else" }, "else")];
    const handled = await project.publish(
      graph("A", nodes, ["start > post > end", "post:error > else"]),
    );
    await save(await api.run(handled), { expect: textIs("else") });
    expect(failures(await run(handled))).toEqual([[]]);

    const refusal = async (real) => (await save(real)).body.error.message;
    expect(await refusal(await project.run(line("B", [post])))).toContain('"post" must be stubbed');
  });
});
