import { describe, expect, it } from "vitest";
import { agent, call, end, graph, http, line, start, superAgent, turns } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { gate, startService } from "@/test/web-service";

const api = useRuntime();

/** The parent spends 10 tokens in two turns, and its child 100 between them. A token costs 0.1. */
async function spend(budget, childBudget = undefined) {
  const prices = { input_price_per_million: 100_000, output_price_per_million: 100_000 };
  const project = await api.project();
  const usage = { input: 4, output: 1 };
  const parent = await project.model(
    turns({ calls: [call("uc_child")], usage }, { text: "Done.", usage }),
    prices,
  );
  await project.model(turns({ text: "Child.", usage: { input: 90, output: 10 } }), {
    name: "Child",
    ...prices,
  });
  await project.publish(
    line("Child", [agent({ llm_config_id: "Child" })], { budget: childBudget }),
  );
  const run = await project.run(line("Door", [superAgent()], { budget }));
  return {
    run,
    outcome: [run.error?.code ?? run.status, run.children[0]?.status, parent.requests.length],
  };
}

describe("a budget", () => {
  it.each([
    [{ max_tokens: 110 }, ["succeeded", "succeeded", 2]],
    [{ max_tokens: 109 }, ["budget_exceeded", "succeeded", 2]],
    [{ max_tokens: 105 }, ["budget_exceeded", "succeeded", 1]],
    [{ max_tokens: 50 }, ["budget_exceeded", "failed", 1]],
    [{ max_tokens: 4 }, ["budget_exceeded", undefined, 1]],
    [{ max_cost: 11 }, ["succeeded", "succeeded", 2]],
    [{ max_cost: 10.9 }, ["budget_exceeded", "succeeded", 2]],
  ])("of %j counts the run with its children", async (budget, expected) => {
    expect((await spend(budget)).outcome).toEqual(expected);
  });

  it("names whose it is, and what overdrew it still counts as spent", async () => {
    const { run } = await spend({ max_tokens: 50 });
    expect(run.error.message).toBe(
      '"Door" and its child runs have used 105 tokens, and its budget.max_tokens is 50.',
    );
    expect(run.usage.total).toMatchObject({ input_tokens: 94, output_tokens: 11 });
  });

  it("counts branches that spend at the same time", async () => {
    const both = gate();
    const project = await api.project();
    await project.model(({ index }) => {
      if (index === 1) both.open();
      return both.opened.then(() => ({ text: "Done.", usage: { input: 50, output: 10 } }));
    });
    const nodes = [start(), agent(), { ...agent(), id: "other" }, end()];
    const paths = ["start > agent > end", "start > other > end"];
    expect(
      (await project.run(graph("Two", nodes, paths, { budget: { max_tokens: 100 } }))).error.code,
    ).toBe("budget_exceeded");
  });

  it("of a child fails that child alone", async () => {
    expect((await spend(undefined, { max_tokens: 99 })).outcome).toEqual([
      "succeeded",
      "failed",
      2,
    ]);
  });
});

describe("variables", () => {
  it("are read as they were when the run started", async () => {
    const [arrived, release] = [gate(), gate()];
    const service = await startService(() => (arrived.open(), release.opened));
    const project = await api.project();
    await api.ok("POST", `/projects/${project.id}/variables`, { name: "api", value: service.url });
    const workflow = await project.publish(
      line("Vars", [
        http("call", "/x", { base_url: "{{ vars.api }}" }),
        end(["{{ vars.api }}", "{{ vars.none ?? 1 }}"]),
      ]),
    );
    const run = await api.start(workflow);
    await arrived.opened;
    await api.ok("PUT", `/projects/${project.id}/variables/api`, { value: "changed" });
    release.open();
    expect((await api.final(run)).output).toEqual([service.url, 1]);
  });
});
