import { describe, expect, it } from "vitest";
import { http, line, set } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { startService } from "@/test/web-service";

const api = useRuntime();

describe("starting a run", () => {
  it("with wait gives the final execution, without steps and children", async () => {
    const workflow = await (await api.project()).publish(line("Echo"));
    const run = await api.start(workflow, { message: "hi" }, { wait: true });
    const nothing = { input_tokens: 0, output_tokens: 0, cost: null };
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
    const failed = await project.run(line("Fails", [set("a", { n: "{{ input.nope }}" })]));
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
