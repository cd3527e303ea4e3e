import { describe, expect, it } from "vitest";
import { stepOf } from "@/test/api-client";
import { fields, forEach, graph, http, line, set, start, subWorkflow } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { gate, startService } from "@/test/web-service";

const api = useRuntime();

describe("starting a run", () => {
  it("with wait gives the final execution, without steps and children", async () => {
    const workflow = await (await api.project()).publish(line("Echo"));
    const run = await api.start(workflow, { message: "hi" }, { wait: true });
    const nothing = { input_tokens: 0, output_tokens: 0, cost: null, unpriced_requests: 0 };
    expect(run).toMatchObject({
      workflow_id: workflow.id,
      status: "succeeded",
      output: { message: "hi" },
      user_id: null,
      conversation_id: null,
      warnings: [],
      usage: { own: nothing, total: nothing },
    });
    expect(run).not.toHaveProperty("steps");
  });

  it("with invalid input is a 422 that starts nothing", async () => {
    const project = await api.project();
    const { id } = await project.publish(line("Echo"));
    const reply = await api.call("POST", `/workflows/${id}/executions`, { input: { message: 5 } });
    expect(reply).toMatchObject({
      status: 422,
      body: { error: { code: "invalid_input", problems: [{ path: "message" }] } },
    });
    expect((await api.ok("GET", `/projects/${project.id}/executions`)).data).toEqual([]);
  });

  it("is refused when access.via leaves the API out", async () => {
    const { id } = await (
      await api.project()
    ).publish(line("Helper", [], { access: { via: ["agent"] } }));
    expect(
      (await api.call("POST", `/workflows/${id}/executions`, { input: { message: "" } })).status,
    ).toBe(403);
  });

  it("happens once for an Idempotency-Key, which cannot be used for another input", async () => {
    const service = await startService();
    const { id } = await (await api.project()).publish(line("Write", [http("call", service.url)]));
    const post = (message) =>
      api.call(
        "POST",
        `/workflows/${id}/executions`,
        { input: { message }, wait: true },
        { "idempotency-key": "k" },
      );
    const replies = [...(await Promise.all([post("a"), post("a"), post("a")])), await post("a")];
    expect(new Set(replies.map(({ body }) => `${body.id} ${body.status}`))).toEqual(
      new Set([`${replies[0].body.id} succeeded`]),
    );
    expect(service.requests).toHaveLength(1);
    expect((await post("b")).body.error.code).toBe("idempotency_key_reused");
    await api.ok("POST", `/workflows/${id}/unpublish`);
    expect((await post("a")).body.id).toBe(replies[0].body.id);
  });

  it("of a document leaves no workflow behind", async () => {
    const project = await api.project();
    const body = {
      document: line("Once", [set("a", { n: 1 })]),
      input: { message: "" },
      wait: true,
    };
    expect((await api.ok("POST", `/projects/${project.id}/executions`, body)).output).toEqual({
      n: 1,
    });
    expect((await api.ok("GET", `/projects/${project.id}/workflows`)).data).toEqual([]);
  });
});

describe("the run list", () => {
  it("pages newest first and filters", async () => {
    const project = await api.project();
    const echo = await project.publish(line("Echo"));
    const messages = ["a", 'b "quoted"\n', `${"c".repeat(186)}\u0001`, "d"];
    for (const message of messages) await api.run(echo, { message });
    const failed = await project.run(line("Fails", [set("a", { n: "{{ vars.nope }}" })]));
    const list = (query) => api.ok("GET", `/projects/${project.id}/executions?${query}`);

    const first = await list("workflow_id=echo&limit=3");
    const second = await list(`workflow_id=${echo.id}&limit=3&cursor=${first.next_cursor}`);
    expect([...first.data, ...second.data].map((run) => run.input_preview)).toEqual([
      "d",
      "c".repeat(186),
      messages[1],
      "a",
    ]);
    expect(second.next_cursor).toBeNull();
    expect((await list("status=failed")).data).toMatchObject([
      { id: failed.id, error: { code: "reference_not_found" } },
    ]);
  });
});

describe("a run's trace", () => {
  const traceOf = (run, query = "") => api.ok("GET", `/executions/${run.id}/trace${query}`);
  const nodesOf = ({ steps }) => steps.map(({ node_id, status }) => `${node_id} ${status}`);

  it("has no values, and from a cursor only what has changed", async () => {
    const [asked, held] = [gate(), gate()];
    const service = await startService(() => {
      asked.open();
      return held.opened;
    });
    const project = await api.project();
    const child = await project.publish(line("Child"));
    const nodes = [subWorkflow(child.id, { input: { message: "go" } }), http("get", service.url)];
    const run = await api.start(await project.publish(line("Parent", nodes)), {
      message: "secret",
    });
    await asked.opened;
    const first = await traceOf(run);
    expect(nodesOf(first)).toEqual(["start succeeded", "sub succeeded", "get running"]);
    expect(first.children).toHaveLength(1);
    expect(JSON.stringify(first)).not.toContain("secret");

    held.open();
    await api.final(run);
    const changes = await traceOf(run, `?since=${first.cursor}`);
    expect(nodesOf(changes)).toEqual(["get succeeded", "end succeeded"]);
    expect(changes.children).toEqual([]);
    const values = await api.ok("GET", `/executions/${run.id}/steps/${first.steps[0].id}/values`);
    expect(values.output).toEqual({ message: "secret" });
    expect((await api.call("GET", `/executions/${run.id}/trace?since=soon`)).status).toBe(422);
  });

  it("names the cause in a grandchild, not a handled failure, and finds values there", async () => {
    const project = await api.project();
    const broken = (id) => set(id, { value: "{{ input.n.missing }}" });
    const leaf = await project.publish(line("Leaf", [start(fields({ n: {} })), broken("fatal")]));
    const list = [{ missing: 'Say "100%"\0' }, {}];
    const each = forEach(leaf.id, { source: "items.list", concurrency: 1 });
    const middle = await project.publish(line("Middle", [set("items", { list }), each]));
    const sub = subWorkflow(middle.id, { input: { message: "go" } });
    const nodes = [start({}), broken("handled"), sub, { id: "end", type: "end" }];
    const paths = ["start > handled:error > sub > end", "handled > end"];
    const run = await api.run(await project.publish(graph("Top", nodes, paths)));
    const child = await api.execution(run.children[0]);
    const leaves = await Promise.all(child.children.map((it) => api.execution(it)));
    const pathIn = (status) => {
      const found = leaves.find((it) => it.status === status);
      return `${child.id}.${found.id}.${stepOf(found, "fatal").id}`;
    };
    expect((await traceOf(run)).run.cause).toBe(pathIn("failed"));

    const matches = async (query) =>
      (await traceOf(run, `/matches?${new URLSearchParams(query)}`)).data;
    expect(await matches({ q: 'say "100%"\0' })).toContain(pathIn("succeeded"));
    expect(await matches({ q: "1%0" })).toEqual([]);
    expect(await matches({ failed: "true" })).toHaveLength(4);
  });
});
