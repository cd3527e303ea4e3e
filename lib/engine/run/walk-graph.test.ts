import fc from "fast-check";
import { expect, it } from "vitest";
import { analyze } from "@/lib/core/workflow/analyze";
import { definitions } from "@/lib/nodes/definitions";
import { condition, end, set, start } from "@/test/documents";
import { walkGraph } from "./walk-graph";

const plans = fc.array(
  fc.record({
    kind: fc.constantFrom("set", "set", "set", "yes", "else", "fail", "end"),
    sources: fc.array(fc.tuple(fc.nat(), fc.constantFrom("yes", "else")), {
      minLength: 1,
      maxLength: 3,
    }),
  }),
  { maxLength: 12 },
);

function build(plan) {
  const nodes = [{ ...start(), kind: "set" }];
  const edges = [];
  for (const [index, { kind, sources }] of [
    ...plan,
    { kind: "end", sources: [[plan.length, "yes"]] },
  ].entries()) {
    const id = `n${index}`;
    const open = nodes.filter((node) => node.kind !== "end");
    for (const [pick, branch] of sources) {
      const source = open[pick % open.length];
      edges.push({
        source: source.id,
        target: id,
        branch: source.type === "condition" ? branch : null,
      });
    }
    const node = {
      end: end(undefined, id),
      yes: condition(id, "input", "exists"),
      else: condition(id, "input", "exists"),
    }[kind];
    nodes.push({ ...(node ?? set(id)), kind });
  }
  return { nodes, edges };
}

function act({ id, kind }, previous) {
  if (kind === "fail") return { error: { code: "broken", message: "", node_id: id } };
  return { output: { id, previous }, branch: kind === "yes" || kind === "else" ? kind : undefined };
}

/** The rules of a graph at their plainest: one node at a time, in the order they were made. */
function interpret({ nodes, edges }, input) {
  const ran = new Map();
  for (const node of nodes) {
    const delivered = edges
      .filter(
        ({ source, target, branch }) =>
          target === node.id &&
          ran.get(source)?.output &&
          (ran.get(source).branch ?? null) === branch,
      )
      .map(({ source }) => [source, ran.get(source).output]);
    const outputs = Object.fromEntries(delivered);
    if (node.id === "start") ran.set(node.id, act(node, input));
    else if (delivered.length > 0)
      ran.set(node.id, act(node, Object.keys(outputs).length === 1 ? delivered[0][1] : outputs));
  }
  return ran;
}

it("gives the outcome of a plain interpreter for any graph, whatever order steps finish in", async () => {
  const seen = new Set();
  const property = fc.asyncProperty(plans, fc.scheduler(), async (plan, scheduler) => {
    const { nodes, edges } = build(plan);
    const document = {
      name: "Random",
      nodes: nodes.map(({ id, type, config }) => ({ id, type, config })),
      edges,
    };
    const visits = [];
    const ending = await scheduler.waitFor(
      walkGraph(
        analyze(document, definitions).graph,
        { n: 1 },
        {
          skip: ({ id }) => visits.push([id, "skipped"]),
          run: ({ id }, { previous }) => {
            visits.push([id, "ran"]);
            return scheduler.schedule(
              Promise.resolve(
                act(
                  nodes.find((node) => node.id === id),
                  previous,
                ),
              ),
            );
          },
        },
      ),
    );

    const expected = interpret({ nodes, edges }, { n: 1 });
    const failures = [...expected.values()].flatMap(({ error }) => error ?? []);
    const ends = nodes.filter(({ id, kind }) => kind === "end" && expected.has(id));
    seen.add(ending.error?.code ?? ending.status);
    expect(new Set(visits.map(([id]) => id)).size).toBe(visits.length);
    for (const [id, visit] of visits) expect(visit).toBe(expected.has(id) ? "ran" : "skipped");
    if (failures.length > 0) return void expect(failures).toContainEqual(ending.error);
    expect(visits).toHaveLength(nodes.length);
    if (ends.length === 1)
      expect(ending).toEqual({
        status: "succeeded",
        output: expected.get(ends[0].id).output,
        error: null,
      });
    else
      expect(ending.error.code).toBe(ends.length === 0 ? "no_end_reached" : "several_ends_reached");
  });
  await fc.assert(property, { seed: 5, numRuns: 500 });
  expect([...seen].sort()).toEqual([
    "broken",
    "no_end_reached",
    "several_ends_reached",
    "succeeded",
  ]);
});
