import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { definitions } from "@/lib/nodes/definitions";
import {
  condition,
  end,
  fields,
  graph,
  http,
  line,
  set,
  start,
  superAgent,
} from "@/test/documents";
import { analyze } from "./analyze";
import { renameNodes } from "./rename";

const problemsOf = (document) => analyze(document, definitions).problems;
/** These leave the graph in place. */
const OF_DRAFTS = ["unknown_field", "type_mismatch", "several_ends"];
const yes = condition("c", "input.message", "exists");

describe("checking a document", () => {
  it("needs no format, slug, position or config", () => {
    const { problems, graph: compiled } = analyze(
      line("Plain", [{ id: "a", type: "set" }]),
      definitions,
    );
    expect(problems).toEqual([]);
    expect(compiled.nodes.map(({ id }) => id)).toEqual(["start", "a", "end"]);
  });

  it.each([
    ["start_missing", null, "nodes", graph("x", [end()], [])],
    ["end_missing", null, "nodes", graph("x", [start()], [])],
    [
      "several_starts",
      "two",
      "",
      graph("x", [start(), { id: "two", type: "start" }, end()], ["start > end", "two > end"]),
    ],
    ["unreachable", "a", "", graph("x", [start(), set("a"), end()], ["start > end"])],
    ["edge_from_end", "end", "", graph("x", [start(), set("a"), end()], ["start > end > a"])],
    [
      "cycle",
      "b",
      "",
      graph("x", [start(), set("a"), set("b"), end()], ["start > a > b > a", "b > end"]),
    ],
    [
      "unknown_node",
      null,
      "edges.1",
      graph("x", [start(), end()], ["start > end", "start > nope"]),
    ],
    [
      "duplicate_node_id",
      "a",
      "id",
      graph("x", [start(), set("a"), set("a"), end()], ["start > a > end"]),
    ],
    ["invalid_node_id", "vars", "id", line("x", [set("vars")])],
    ["invalid_node_id", "__a", "id", line("x", [set("__a")])],
    ["invalid_node_id", "a.b", "id", line("x", [set("a.b")])],
    ["unknown_node_type", "a", "type", line("x", [{ id: "a", type: "constructor" }])],
    ["branch_missing", "c", "", line("x", [yes])],
    ["unknown_branch", "c", "", graph("x", [start(), yes, end()], ["start > c:no > end"])],
    ["unknown_branch", "start", "", graph("x", [start(), end()], ["start:yes > end"])],
    ["unknown_reference", "a", "config.values.v.0", line("x", [set("a", { v: ["{{ nope.x }}"] })])],
    [
      "unknown_reference",
      "a",
      "config.values.v",
      line("x", [set("a", { v: "{{ secrets.key }}" })]),
    ],
    [
      "reference_not_upstream",
      "a",
      "config.values.v",
      line("x", [set("a", { v: "{{ b.x }}" }), set("b")]),
    ],
    ["reference_not_upstream", "a", "config.values.v", line("x", [set("a", { v: "{{ a.x }}" })])],
    ["invalid_reference", "end", "config.output", line("x", [end("{{ input.")])],
    [
      "invalid_value",
      "agent",
      "config.max_iterations",
      line("x", [superAgent({ max_iterations: 101 })]),
    ],
    ["invalid_value", null, "format", line("x", [], { format: 2 })],
    ["invalid_value", null, "slug", line("x", [], { slug: "zürich" })],
    ["invalid_value", null, "name", line(" ")],
    ["invalid_url", "a", "config.url", line("x", [http("a", "{{ input.message }}")])],
    ["invalid_schema", "start", "config.input_schema", line("x", [start(fields({ a: "text" }))])],
    [
      "invalid_schema",
      "start",
      "config.input_schema",
      line("x", [start(fields({ a: { pattern: "(?=a)" } }))]),
    ],
    ["invalid_schema", "start", "config.input_schema", line("x", [start({ type: "array" })])],
    [
      "invalid_pattern",
      "c",
      "config.cases.0.rules.0.right",
      line("x", [condition("c", "input", "matches", "(")]),
    ],
  ])("finds %s on node %s at %j", (code, node_id, path, document) => {
    expect(problemsOf(document)).toContainEqual({
      code,
      node_id,
      path,
      message: expect.any(String),
    });
    expect(analyze(document, definitions).graph).toBeNull();
  });

  it("names the nearest known key for an unknown one", () => {
    expect(
      problemsOf(line("x", [superAgent({ max_iteration: 3 })], { descripton: "" })),
    ).toMatchObject([
      {
        code: "unknown_key",
        path: "descripton",
        message: expect.stringContaining('"description"'),
      },
      {
        code: "unknown_key",
        path: "config.max_iteration",
        message: expect.stringContaining('"max_iterations"'),
      },
    ]);
  });

  it("gives problems, and never throws, whatever is put anywhere in a document", () => {
    const nodes = [
      start(fields({ a: "string" })),
      yes,
      http("h", "http://x.test"),
      superAgent(),
      end({}),
    ];
    const sound = graph("x", nodes, ["start > c:yes > h > agent > end"]);
    const places = (value, trail = []) =>
      typeof value === "object" && value
        ? Object.keys(value).flatMap((key) => [
            [...trail, key],
            ...places(value[key], [...trail, key]),
          ])
        : [];
    const property = fc.property(
      fc.constantFrom(...places(sound)),
      fc.jsonValue({ maxDepth: 2 }),
      (place, value) => {
        const document = structuredClone(sound);
        place.slice(0, -1).reduce((holder, key) => holder[key], document)[place.at(-1)] = value;
        const { problems, graph: compiled } = analyze(document, definitions);
        const blocking = problems.filter(({ code }) => !OF_DRAFTS.includes(code));
        expect(compiled === null).toBe(blocking.length > 0);
      },
    );
    fc.assert(property, { seed: 3, numRuns: 1000 });
  });
});

describe("renaming a node", () => {
  it("rewrites its edges and the references to it, and nothing that only looks like one", () => {
    const document = (id) =>
      graph(
        "x",
        [
          start(),
          set(id),
          condition("c", `${id}.n`, "eq", `{{ input.a ?? ${id}.n }}`),
          end([`a {{${id}["a"]}} {{ ${id}.a }}`, "\\{{ a.n }}", '{{ input.a ?? "a.n" }}']),
        ],
        [`start > ${id} > c:yes > end`],
      );
    expect(renameNodes(document("a"), new Map([["a", "find-rate"]]), definitions)).toEqual(
      document("find-rate"),
    );
  });
});
