import { describe, expect, it } from "vitest";
import {
  agent,
  call,
  fields,
  forEach,
  line,
  offered,
  start,
  subWorkflow,
  superAgent,
  turns,
} from "@/test/documents";
import { useRuntime } from "@/test/runtime";

const api = useRuntime();

const each = (target, config = {}, name = "Each") =>
  line(name, [start(fields({ list: {} })), forEach(target, config)]);

describe("Start's bindings", () => {
  const bound = (bindings: object = { employee: "user.attributes.employee_id" }) =>
    line("Leave", [
      {
        id: "start",
        type: "start",
        config: {
          input_schema: fields({ employee: "string", n: "integer", "scan?": "file" }),
          bindings,
        },
      },
    ]);
  const ada = { user_id: "ada", user_attributes: { employee_id: "E1" } };
  const filled = { employee: "E1", n: 1 };

  it("are filled on every way in, and offered to no form or model", async () => {
    const project = await api.project();
    const model = await project.model(
      turns([call("uc_leave", { n: 1 }), call("uc_leave", { n: 1, employee: "E2" })]),
    );
    const leave = await project.publish(bound());
    expect((await api.run(leave, { n: 1 }, ada)).output).toEqual(filled);
    const viaSub = await project.run(
      line("Sub", [subWorkflow("leave", { input: { n: 1 } })]),
      undefined,
      ada,
    );
    expect(viaSub.output).toEqual(filled);
    expect((await project.run(each("leave"), { list: [1] }, ada)).output.results).toEqual([filled]);
    for (const node of [
      agent({ tool_workflow_ids: ["leave"] }),
      superAgent({ memory_enabled: false }),
    ]) {
      const calls = await api.spans(
        await project.run(line("Door", [node]), undefined, ada),
        "agent",
        "call",
      );
      expect(calls).toMatchObject([{ data: { output: filled } }, { status: "refused" }]);
    }
    expect(offered(model.requests[0])).toEqual(["uc_leave"]);
    const { input_schema } = await api.ok("GET", `/workflows/${leave.id}/published`);
    expect(
      JSON.stringify([input_schema, model.requests.map(({ body }) => body.tools)]),
    ).not.toContain("employee");
  });

  it("are filled for a message, which goes to the one field that is left", async () => {
    const input_schema = fields({ employee: "string", question: "string" });
    const bindings = { employee: "user.attributes.employee_id" };
    const project = await api.project();
    const ask = await project.publish(
      line("Ask", [{ ...start(), config: { input_schema, bindings } }]),
    );
    const send = (user) =>
      api.ok("POST", `/workflows/${ask.id}/messages`, { message: "Why?", wait: true, ...user });
    const { conversation_id } = await send(ada);
    expect((await api.ok("GET", `/conversations/${conversation_id}`)).turns).toMatchObject([
      { message: "Why?", answer: expect.stringContaining("E1") },
    ]);
    await expect(send({ user_id: "bob" })).rejects.toThrow("unmet_binding");
  });

  it("refuse a caller who sends one, or who lacks the value", async () => {
    const leave = await (await api.project()).publish(bound());
    const refusal = async (body) => {
      const reply = await api.call("POST", `/workflows/${leave.id}/executions`, {
        input: { n: 1 },
        ...body,
      });
      return [reply.status, reply.body.error.problems[0].code];
    };
    expect(await refusal({ ...ada, input: filled })).toEqual([422, "bound_field"]);
    for (const user of [{}, { user_id: "bob" }, { ...ada, user_attributes: { employee_id: 7 } }])
      expect(await refusal(user)).toEqual([422, "unmet_binding"]);
  });

  it("take the first alternative that has a value, and then allow a trigger", async () => {
    const document = bound({ employee: 'user.attributes.employee_id ?? user.id ?? "guest"' });
    const triggers = [{ id: "hook", type: "webhook" }];
    const leave = await (await api.project()).publish({ ...document, triggers });
    const runs = await Promise.all(
      [ada, { user_id: "bob" }, {}].map((user) => api.run(leave, { n: 1 }, user)),
    );
    expect(runs.map(({ output }) => output.employee)).toEqual(["E1", "bob", "guest"]);
  });

  it.each([
    { employee: "user.id ?? input.n" },
    { employe: "user.id" },
    { employee: "input.n" },
    { employee: "user.kind" },
    { employee: "user.attributes." },
    { scan: "user.id" },
  ])("are checked at save: %j", async (bindings) => {
    const { problems } = await (await api.project()).draft(bound(bindings));
    expect(problems).toMatchObject([{ code: "invalid_binding", node_id: "start" }]);
  });
});
