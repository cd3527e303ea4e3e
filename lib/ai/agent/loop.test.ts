import { describe, expect, it } from "vitest";
import { agent, call, end, fields, line, start, superAgent, turns } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { requestAt } from "./records";

const api = useRuntime();

const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const ranBy = ({ children }) => children.map(({ workflow_name }) => workflow_name).sort();

async function runDesk(script, node = superAgent()) {
  const project = await api.project();
  const model = await project.model(script);
  const input = start(fields({ "a?": "number", "b?": "number" }));
  await project.publish(line("Ticket", [input, end({ id: "T-{{ run.id }}" })]));
  await project.publish(line("Status", [input], { repeatable: true }));
  await project.publish(line("Broken", [input, end("{{ vars.nope }}")]));
  const run = await project.run(line("Door", [node]));
  expect(model.requests.filter(({ refused }) => refused)).toEqual([]);
  return { run, requests: model.requests };
}

describe("a turn that only repeats the one before", () => {
  const ticket = call("uc_ticket", { a: 1, b: 2 });
  const status = call("uc_status", {});
  const broken = call("uc_broken", {});

  it("gets those results again and runs nothing, and the second one ends the loop", async () => {
    const reordered = call("uc_ticket", { b: 2, a: 1 });
    const script = turns([ticket, broken], [broken, reordered], [ticket], { text: "Filed." });
    const { run, requests } = await runDesk(script);
    expect(ranBy(run)).toEqual(["Broken", "Ticket"]);
    expect(run.output).toEqual({ response: "Filed." });
    expect(codesOf(run)).toEqual(["repeated_calls"]);
    const [filed, failed, failedAgain, ...filedAgain] = requests[3].toolResults;
    expect(failedAgain).toBe(failed);
    for (const result of filedAgain) expect(result).toContain(`${filed}\nThis is the result of`);
    expect(requests[3].body.messages.at(-1).content).toContain("cannot call any more tools");
    const rows = await api.spans(run, "agent", "call");
    expect(rows.slice(2)).toMatchObject(
      ["Broken", "Ticket", "Ticket"].map((workflow_name) => ({
        status: "refused",
        data: { workflow_name, error: { code: "repeated_call" } },
      })),
    );
  });

  it("runs a workflow that is meant to be polled, and still not the others", async () => {
    const { run } = await runDesk(turns(...Array(4).fill([status, ticket]), [status]));
    expect(ranBy(run)).toEqual([...Array(5).fill("Status"), "Ticket"]);
    expect(codesOf(run)).toEqual([]);
  });

  it("is not one that has a new call, comes later, or picks out a call that failed", async () => {
    const other = call("uc_ticket", { a: 2 });
    const { run } = await runDesk(turns([ticket], [other], [ticket], [ticket, broken], [broken]));
    expect(ranBy(run)).toEqual(["Broken", "Broken", ...Array(4).fill("Ticket")]);
    expect(codesOf(run)).toEqual([]);
  });
});

describe.each([
  ["answer_cut", { text: "Half", finish: "length" }, "cut off"],
  ["empty_answer", { text: " " }, "no answer"],
  ["tool_call_as_text", { text: '<tool_call>[{"name": "uc_ticket"}]</tool_call>' }, "as text"],
])("a reply that is no answer (%s)", (code, reply, told) => {
  it("is asked for again", async () => {
    const { run, requests } = await runDesk(turns(reply, { text: "Whole." }));
    expect(run.output).toEqual({ response: "Whole." });
    const sent = requests[1].body.messages.map(({ content }) => content);
    expect(sent.at(-1)).toContain(told);
    const spans = (await api.spans(run, "agent", "model")).map(({ data }) => data);
    expect(requestAt(spans, 1).messages.map(({ content }) => content)).toEqual(sent);
  });

  it("fails the step at the third try, also while it concludes", async () => {
    const { run, requests } = await runDesk(() => reply, superAgent({ max_iterations: 1 }));
    expect(run).toMatchObject({ status: "failed", output: null, error: { code } });
    const roles = requests.at(-1).body.messages.map(({ role }) => role);
    expect(roles.join(" ")).toBe("system user assistant user assistant user");
  });
});

it("asks for declared outputs after empty prose, but not after a call written as text", async () => {
  const node = agent({
    tool_workflow_ids: ["ticket"],
    output_fields: { filed: { type: "boolean" } },
  });
  const written = { text: '{"name": "uc_ticket", "arguments": {}}' };
  const script = turns(written, [call("uc_ticket", {})], { text: "" }, { text: '{"filed":true}' });
  const { run, requests } = await runDesk(script, node);
  expect(requests.map(({ purpose }) => purpose)).toEqual(["turn", "turn", "turn", "output"]);
  expect(run).toMatchObject({ output: { filed: true }, children: [{ workflow_name: "Ticket" }] });
});
