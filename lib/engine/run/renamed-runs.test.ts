import fc from "fast-check";
import { expect, it } from "vitest";
import { DEFAULT_LIMITS } from "@/lib/core/limits";
import { analyze } from "@/lib/core/workflow/analyze";
import { renameField, renameNodes } from "@/lib/core/workflow/rename";
import { createScope } from "@/lib/core/workflow/scope";
import { executor as conditionExecutor } from "@/lib/nodes/condition/executor";
import { definitions } from "@/lib/nodes/definitions";
import { condition, end, fields, graph, set, start } from "@/test/documents";
import { walkGraph } from "./walk-graph";

// Nodes and fields share their few names, so that a rename which goes by the name alone is caught.
const IDS = ["a", "b", "c", "d", "e"];
const KEYS = ["a", "b", "v"];
const INPUT = { a: "first", b: { v: "inner" }, v: "last" };
const INPUT_PATHS = ["", ".a", ".b", ".b.v", ".v"];

const SCRIPTS = [
  (read) => `return { v: ${read} ?? null };`,
  (read) => `const it = ${read}; return { v: it?.v ?? it?.a ?? null };`,
  (read) => `const { a = 0, v: other = 1 } = ${read} ?? {}; return { v: [a, other] };`,
  (read) => `const key = "v"; return { v: ${read}?.[key] ?? null };`,
];

/** A workflow of Sets, Conditions and Code with branches and joins, and the fields in it that have names. */
function randomWorkflow(pick) {
  const nodes = [start(fields({ a: "string", b: fields({ v: "string" }), v: "string" }))];
  const named = [["a"], ["b"], ["b", "v"], ["v"]].map((path) => ({ nodeId: "start", path }));
  const known = { start: { paths: INPUT_PATHS, lineage: ["start"] } };
  const edges = [];
  const connect = (source, target) => {
    const branches = nodes.find(({ id }) => id === source).type === "condition";
    edges.push(`${source}${branches ? pick([":yes", ":else"]) : ""} > ${target}`);
  };
  const within = (prefix, ids) =>
    ids.flatMap((id) => known[id].paths.map((path) => `${prefix}${id}${path}`));

  for (const id of IDS.slice(0, pick([2, 3, 4, 5]))) {
    const sources = [...new Set([pick(Object.keys(known)), nodes.at(-1).id])];
    for (const source of sources) connect(source, id);
    const upstream = [...new Set(sources.flatMap((source) => known[source].lineage))];
    const before = sources.length > 1 ? within(".", sources) : known[sources[0]].paths;
    const read = (prefix = "") =>
      pick(
        pick([
          INPUT_PATHS.map((path) => `input${path}`),
          before.map((path) => `previous${path}`),
          within(prefix, upstream),
        ]),
      );
    const [type, key] = [pick(["set", "set", "code", "condition"]), pick(KEYS)];
    if (type === "set") {
      nodes.push(set(id, { [key]: `{{ ${read()} ?? "${id}" }}`, own: id }));
      named.push({ nodeId: id, path: [key] });
    } else if (type === "condition") nodes.push(condition(id, read(), "exists"));
    else
      nodes.push({
        id,
        type,
        config: { code: pick(SCRIPTS)(read("nodes.").replaceAll(".", "?.")) },
      });
    const paths = { set: ["", `.${key}`], code: ["", ".v"], condition: before }[type];
    known[id] = { paths, lineage: [...upstream, id] };
  }
  for (const id of Object.keys(known)) connect(id, "end");
  const output = within("", Object.keys(known)).map((read) => `{{ ${read} ?? null }}`);
  return { document: graph("Random", [...nodes, end(output)], edges), named };
}

/** Keys are left out, since those are what a rename changes. */
const valuesOf = (value) =>
  typeof value === "object" && value ? Object.values(value).map(valuesOf) : value;

async function outcomeOf(document) {
  const { input } = document.tests[0];
  const run = async ({ definition, config }, { previous, outputs }) => {
    const root = (name) => ({ ...outputs, input, previous })[name];
    const scope = createScope({ root, schemaOf: () => undefined, limits: DEFAULT_LIMITS });
    if (definition === definitions.start) return { output: input };
    if (config.cases) return conditionExecutor.run(config, { scope, previous });
    if (!config.code) return { output: scope.value(config.values ?? config.output) };
    return {
      output: new Function("input", "previous", "nodes", config.code)(input, previous, outputs),
    };
  };
  const ending = await walkGraph(analyze(document, definitions).graph, input, { run, skip() {} });
  return valuesOf(ending.output);
}

it("gives the same output after a random rename in a random workflow, or has a problem", async () => {
  const counts = { same: 0, problem: 0 };
  const property = fc.asyncProperty(fc.gen(), async (draw) => {
    const pick = (items) => items[draw(() => fc.noBias(fc.nat())) % items.length];
    const { document, named } = randomWorkflow(pick);
    const before = { ...document, tests: [{ name: "Input", input: INPUT, expect: {} }] };
    fc.pre(analyze(before, definitions).problems.length === 0);
    const to = pick(["fresh", "with-dash"]);
    const after = pick([true, true, false])
      ? renameField(before, pick(named), to, definitions)
      : renameNodes(before, new Map([[pick(before.nodes).id, to]]), definitions);

    const { problems } = analyze(after, definitions);
    counts[problems.length > 0 ? "problem" : "same"]++;
    const shown = JSON.stringify([before, after, problems]);
    for (const { code } of problems) expect(code, shown).toBe("unchecked_rename");
    if (problems.length === 0)
      expect(await outcomeOf(after), shown).toEqual(await outcomeOf(before));
  });
  await fc.assert(property, { seed: 16, numRuns: 300, endOnFailure: true });
  expect(counts.problem).toBeGreaterThan(0);
  expect(counts.same).toBeGreaterThan(counts.problem);
});
