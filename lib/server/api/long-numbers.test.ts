// A number that a double would change, through the ways into a run and out of a model.
import { expect, it } from "vitest";
import { agent, call, end, fields, http, line, start, superAgent, turns } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { startService } from "@/test/web-service";

const api = useRuntime();
const ID = "9007199254740993123";
const JSON_TEXT = `{"id": ${ID}}`;
const order = (middle = [], more = {}) =>
  line("Order", [start(fields({ id: "integer" })), ...middle], more);

it("arrives exactly from an API request, a webhook and a form", async () => {
  const project = await api.project();
  const { id } = await project.publish(order([], { triggers: [{ id: "in", type: "webhook" }] }));
  const [{ url }] = (await api.ok("GET", `/workflows/${id}/triggers`)).data;
  const deliver = async (body) =>
    (await api.send(`${new URL(url).pathname}?wait=true`, { method: "POST", body })).json();
  const request = `{"wait": true, "input": ${JSON_TEXT}}`;
  const runs = [
    (await api.call("POST", `/workflows/${id}/executions`, request)).body,
    await deliver(JSON_TEXT),
    await deliver(new URLSearchParams({ id: ID })),
  ];
  expect(runs.map(({ output }) => output)).toEqual(Array(3).fill({ id: ID }));
});

it.each(["chat", "responses", "anthropic"])(
  "arrives exactly from a model's arguments and its declared outputs, over %s",
  async (dialect) => {
    const service = await startService();
    const project = await api.project();
    const script = turns([call("uc_order", JSON_TEXT)]);
    await project.model(
      (request) => (request.toolNames.includes("uc_order") ? script(request) : { text: JSON_TEXT }),
      { api: dialect },
    );
    await project.publish(order([http("get", `${service.url}/{{ input.id }}`), end()]));
    await project.run(line("Door", [superAgent()]));
    expect(service.paths()).toEqual([`/${ID}`]);
    const output_fields = { id: { type: "integer" } };
    expect((await project.run(line("Read", [agent({ output_fields })]))).output).toEqual({
      id: ID,
    });
  },
);
