import { expect, it } from "vitest";
import { condition, end, graph, http, line, set, start, subWorkflow } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { startService } from "@/test/web-service";

const api = useRuntime();

const run = ({ id }, pinned_outputs, draft = true) =>
  api.call("POST", `/workflows/${id}/executions`, {
    input: { message: "hi" },
    wait: true,
    draft,
    pinned_outputs,
  });

async function forked() {
  const service = await startService();
  const nodes = [
    start(),
    http("get", service.url),
    condition("if", "input.message", "eq", "never"),
    end("{{ get.body }} {{ input.message }}"),
    end("other", "other"),
  ];
  const paths = ["start > get > if:yes > end", "if:else > other"];
  return { service, workflow: await (await api.project()).publish(graph("Fork", nodes, paths)) };
}

it("takes a pin in place of running its node, along the pinned branch", async () => {
  const { service, workflow } = await forked();
  const { body } = await run(workflow, {
    start: { output: { message: "there" } },
    get: { output: { body: "pinned" } },
    if: { output: null, branch: "yes" },
  });
  expect(body.output).toBe("pinned there");
  expect(service.requests).toEqual([]);
  const { steps } = await api.ok("GET", `/executions/${body.id}`);
  const stubbed = steps.filter((step) => step.stubbed).map((step) => step.node_id);
  expect(stubbed).toEqual(["start", "get", "if"]);
});

it("refuses pins for a published version, and those that the draft cannot take", async () => {
  const { service, workflow } = await forked();
  const refusal = async (pins, draft = true) => {
    const { status, body } = await run(workflow, pins, draft);
    return `${status} ${JSON.stringify(body.error)}`;
  };
  expect(await refusal({ get: { output: 1 } }, false)).toMatch(/^422.*runs of a draft/);
  expect(await refusal({ gone: { output: 1 } })).toMatch(/^422.*no node/);
  expect(await refusal({ if: { output: 1 } })).toMatch(/^422.*yes, else/);
  expect(await refusal({ get: { output: 1, branch: "error" } })).toMatch(/^422.*no branch/);
  expect(await refusal({ get: {} })).toMatch(/^422/);
  expect(await refusal({ start: { output: { message: 5 } } })).toMatch(/^422.*invalid_input/);
  const deep = JSON.parse("[".repeat(70) + "]".repeat(70));
  expect(await refusal({ get: { output: deep } })).toMatch(/^413/);
  expect(service.requests).toEqual([]);
});

it("keeps a pin from a child that has a node of the same id", async () => {
  const project = await api.project();
  const child = await project.publish(line("Child", [set("same", { from: "child" })]));
  const call = subWorkflow(child.id, { input: { message: "{{ same.from }}" } });
  const parent = await project.publish(line("Parent", [set("same", { from: "own" }), call]));
  const { body } = await run(parent, { same: { output: { from: "pin" } } });
  expect(body.output).toEqual({ from: "child" });
});
