import { describe, expect, it } from "vitest";
import { database } from "@/lib/platform/db/client";
import { statuses, stepOf } from "@/test/api-client";
import {
  agent,
  byPurpose,
  call,
  condition,
  end,
  fields,
  graph,
  http,
  line,
  set,
  start,
  superAgent,
  turns,
} from "@/test/documents";
import { query } from "@/test/query";
import { useRuntime } from "@/test/runtime";

const api = useRuntime();

const triage = {
  answer: { type: "string" },
  escalate: { type: "boolean", description: "A person must follow up" },
};
const says =
  (...texts) =>
  () => ({ text: texts.shift() });

describe("declared inputs", () => {
  it("replace previous, as one JSON object", async () => {
    const project = await api.project();
    const model = await project.model(turns());
    const input_fields = {
      question: { source: "input.message" },
      tier: { source: "lookup-account.tier" },
    };
    await project.run(
      line("Ask", [set("lookup-account", { tier: 2, hidden: 1 }), superAgent({ input_fields })]),
    );
    expect(model.requests[0].body.messages.at(-1).content).toBe('{"question":"hi","tier":2}');
  });

  it.each([
    [{}, "source_missing"],
    [{ source: " " }, "source_missing"],
    [{ source: "input.mesage" }, "source_not_upstream"],
    [{ source: "before.nope" }, "source_not_upstream"],
    [{ source: "c.nope" }, "source_not_upstream"],
    [{ source: "previous.nope" }, "source_not_upstream"],
    [{ source: "beside.x" }, "source_not_upstream"],
    [{ source: "agent.response" }, "source_not_upstream"],
    [{ source: "nobody.x" }, "source_not_upstream"],
    [{ source: "user.id" }, "source_not_upstream"],
    [{ source: "input.message" }, undefined],
    [{ source: "call.body.items[0]" }, undefined],
    [{ source: "c.tier" }, undefined],
    [{ source: "previous.tier ?? 1" }, undefined],
  ])("with %j have the problem %s at save", async (field, code) => {
    const nodes = [
      start(),
      http("call", "https://example.test"),
      set("before", { tier: 1 }),
      condition("c", "input", "exists"),
      set("beside", { x: 1 }),
      agent({ input_fields: { q: field } }),
      end(),
    ];
    const { problems } = await (
      await api.project()
    ).draft(
      graph("Ask", nodes, ["start > call > before > c:yes > agent > end", "start > beside > end"]),
    );
    expect(problems).toMatchObject(
      code ? [{ code, node_id: "agent", path: "config.input_fields.q.source" }] : [],
    );
  });
});

describe("declared outputs", () => {
  it("of one text field take the prose reply", async () => {
    const project = await api.project();
    const model = await project.model(turns(), { structured_output: "none" });
    expect(
      (
        await project.run(
          line("Ask", [superAgent({ output_fields: { answer: { type: "string" } } })]),
        )
      ).output,
    ).toEqual({ answer: "Done." });
    expect(model.requests.map(({ purpose }) => purpose)).toEqual(["turn"]);
  });

  it("are asked for as structured output after the calls, and steer a Condition", async () => {
    const project = await api.project();
    const model = await project.model(
      byPurpose({
        turn: turns([call("uc_leave")]),
        output: says('```json\n{"answer":"Ask HR","escalate":true}\n```'),
      }),
    );
    await project.publish(line("Leave"));
    const nodes = [
      start(),
      superAgent({ output_fields: triage }),
      condition("c", "agent.escalate", "eq", true),
      end(undefined, "person"),
      end(),
    ];
    const run = await project.run(
      graph("Ask", nodes, ["start > agent > c:yes > person", "c:else > end"]),
    );
    expect(run.output).toEqual({ answer: "Ask HR", escalate: true });
    expect(statuses(run)).toMatchObject({ person: "succeeded", end: "skipped" });
    expect(model.requests.map(({ purpose }) => purpose)).toEqual(["turn", "turn", "output"]);
    expect(model.requests[2].body).toMatchObject({
      response_format: {
        type: "json_schema",
        json_schema: { schema: { required: ["answer", "escalate"] } },
      },
    });
    expect(model.requests[2].body.tools).toBeUndefined();
  });

  it("are repaired once, and then fail with the transcript kept", async () => {
    const project = await api.project();
    const model = await project.model(
      says('{"answer":"a","escalate":"yes"}', '{"answer":"a","escalate":false}', "No.", "[]"),
    );
    const workflow = await project.publish(line("Ask", [agent({ output_fields: triage })]));
    expect((await api.run(workflow)).output).toEqual({ answer: "a", escalate: false });
    expect(model.requests[1].body.messages.at(-1).content).toContain(
      "escalate must be true or false",
    );
    const failed = await api.run(workflow);
    expect(failed.error).toMatchObject({ code: "invalid_output", node_id: "agent" });
    expect(
      (await api.spans(failed, "agent", "model")).map(({ data }) => data.reply.content),
    ).toEqual(["No.", "[]"]);
  });

  it("are asked for again from a model that calls a tool in their place", async () => {
    const project = await api.project();
    await project.model(turns([call("made_up")], { text: '{"n":1}' }));
    expect(
      (await project.run(line("Ask", [agent({ output_fields: { n: { type: "integer" } } })])))
        .output,
    ).toEqual({ n: 1 });
  });

  it("need a connection that can do them: a problem at save, and a failure if that changes later", async () => {
    const project = await api.project();
    const model = await project.model(turns());
    const document = line("Ask", [agent({ output_fields: triage })]);
    const workflow = await project.publish(document);
    const [{ id }] = (await api.ok("GET", `/projects/${project.id}/llm-configs`)).data;
    await api.ok("PATCH", `/llm-configs/${id}`, { structured_output: "none" });
    expect((await project.draft(document)).problems).toMatchObject([
      { code: "structured_output_unsupported", path: "config.output_fields" },
    ]);
    expect((await api.run(workflow)).error.code).toBe("configuration_error");
    expect(model.requests).toEqual([]);
  });

  it("that this release cannot honour are a problem at save, and fail a pinned run", async () => {
    const project = await api.project();
    const unknown = line("Ask", [
      start(fields({})),
      agent({ output_fields: { when: { type: "duration" } } }),
    ]);
    expect((await project.draft(unknown)).problems).toMatchObject([
      { code: "invalid_output_field", path: "config.output_fields.when" },
    ]);
    const workflow = await project.publish(line("Ask"));
    await query(
      database().url,
      `INSERT INTO snapshots VALUES ('newer', '${project.id}', '${JSON.stringify(unknown)}');
      UPDATE versions SET snapshot_id = 'newer' WHERE workflow_id = '${workflow.id}'`,
    );
    expect((await api.run(workflow)).error).toMatchObject({
      code: "configuration_error",
      message: expect.stringContaining('"when"'),
    });
  });

  it("steer the example's Condition on the offline planner", async () => {
    const { input_schema } = await api.ok("GET", "/workflows/triage/published");
    const runs = await Promise.all(
      input_schema.properties.message.examples.map((message) =>
        api.run({ id: "triage" }, { message }),
      ),
    );
    expect(runs.map((run) => stepOf(run, "is-urgent").branch)).toEqual(["urgent", "else"]);
  });
});
