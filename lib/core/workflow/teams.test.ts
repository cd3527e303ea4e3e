import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { definitions } from "@/lib/nodes/definitions";
import { agent, condition, graph, line, set, start, end } from "@/test/documents";
import { supervisor, team } from "@/test/teams";
import { analyze } from "./analyze";
import { renameNodes } from "./rename";

const read = (document) => analyze(JSON.parse(JSON.stringify(document)), definitions);
const problemsOf = (document) =>
  read(document).problems.map(({ code, node_id }) => `${code} ${node_id}`);
const boss = (ids = ["a"], config = {}) => supervisor("boss", ids, config);
const reading = (reference, id = "a") => set(id, { value: `{{ ${reference} }}` });
const nested = (depth) =>
  team([
    ...Array.from({ length: depth }, (_, at) => supervisor(`s${at}`, [`s${at + 1}`])),
    set(`s${depth}`),
  ]);
const sharing = (instructions) =>
  team([boss(["agent"]), agent({ agent_id: "x" })], { agents: { x: { instructions } } });

describe("a team's problems", () => {
  it.each([
    ["no_managed_nodes boss", team([boss([])])],
    ["unknown_managed_node boss", team([boss(["ghost"])])],
    ["unknown_agent boss", team([boss(["a"], { agent_id: "constructor" }), set("a")])],
    ["unknown_result_from boss", team([boss(["a"], { result_from: "end" }), set("a")])],
    ["invalid_value boss", team([boss(["a"], { max_iterations: 1 }), set("a")])],
    ["manages_itself boss", team([boss(["boss"])])],
    ["manages_itself a", team([boss(), supervisor("a", ["boss"])])],
    ["cannot_be_managed boss", team([boss(["end"])])],
    ["several_managers b", team([boss(["a", "b"]), set("a"), supervisor("b", ["a"])])],
    ["nesting_too_deep s5", nested(6)],
    ["write_denied a", team([boss(), { ...set("a"), write_keys: ["a"], save_as: "draft" }])],
    ["write_denied b", team([{ ...boss(), write_keys: ["a"] }, supervisor("a", ["b"]), set("b")])],
    ["read_denied a", team([boss(), { ...reading("team.memory.x"), read_keys: [] }])],
    ["read_denied a", team([{ ...boss(), read_keys: ["y"] }, reading("previous.memory.x")])],
    ["unknown_reference a", team([boss(), reading("team.plan")])],
    ["unknown_reference a", line("No team", [reading("team.task")])],
    ["reference_to_worker b", team([boss(["a", "b"]), set("a"), reading("a.value", "b")])],
    [
      "reference_to_worker end",
      graph("Outside", [start(), boss(), set("a"), end("{{ a }}")], ["start > boss > end"]),
    ],
    ["reference_not_upstream a", team([boss(), reading("boss.response")])],
    [
      "managed_node_has_edges a",
      graph("Edges", [start(), boss(), set("a"), end()], ["start > boss > end", "a > end"]),
    ],
    [
      "end_missing null",
      graph("Onward", [start(), boss(), set("a"), set("b")], ["start > boss > b"]),
    ],
    ["unknown_reference agent", sharing("{{ nobody.x }}")],
    ["invalid_reference null", sharing("{{ input")],
  ])("include %s", (expected, document) => {
    expect(problemsOf(document)).toEqual([expected]);
  });

  it("include a managed Condition", () => {
    expect(problemsOf(team([boss(), condition("a", "input", "exists")]))).toContain(
      "cannot_be_managed boss",
    );
  });

  it("are found, and nothing is thrown, whoever manages whom", () => {
    const ids = ["boss", "a", "b", "c"];
    const teams = fc.array(fc.subarray([...ids, "leaf"]), { minLength: 4, maxLength: 4 });
    const property = fc.property(teams, (lists) => {
      const { graph } = read(
        team([...ids.map((id, at) => supervisor(id, lists[at])), set("leaf")]),
      );
      if (graph) expect(lists.flat().sort()).toEqual(["a", "b", "c", "leaf"]);
    });
    fc.assert(property, { seed: 5, numRuns: 200 });
  });
});

describe("a graph", () => {
  it("keeps managed nodes out of its order, and lets their managers read for them", () => {
    const { graph } = read(team([boss(), supervisor("a", ["b"]), reading("start.message", "b")]));
    expect(graph.nodes.map(({ id }) => id)).toEqual(["start", "boss", "end"]);
    expect([...graph.byId.get("boss").reads]).toEqual(["start"]);
    expect(graph.byId.get("a").endsRun).toBe(false);
    expect(problemsOf(nested(5))).toEqual([]);
  });

  it("reads supervisor_config as config", () => {
    const node = {
      id: "boss",
      type: "supervisor",
      supervisor_config: { managed_nodes: ["a"], max_iterations: 0 },
    };
    expect(read(team([node, set("a")])).problems).toMatchObject([
      { path: "config.max_iterations" },
    ]);
  });

  it("takes retry from the node or its config, within bounds", () => {
    const inConfig = (retry) => ({ id: "a", type: "set", config: { values: {}, retry } });
    const retryOf = (node) => read(line("Retry", [node])).graph.byId.get("a").retry;
    expect(retryOf({ ...set("a"), retry: { attempts: 3 } })).toEqual({
      attempts: 3,
      backoff_seconds: 1,
    });
    expect(retryOf(inConfig({ attempts: 2, backoff_seconds: 0 }))).toEqual({
      attempts: 2,
      backoff_seconds: 0,
    });
    expect(read(line("Retry", [inConfig({ attempts: 11 })])).problems).toMatchObject([
      { path: "config.retry.attempts" },
    ]);
  });

  it("allows an error edge anywhere but on Start, and a Supervisor with no other still ends the run", () => {
    const nodes = [start(), boss(), set("a"), end()];
    expect(
      read(graph("Error", nodes, ["start > boss:error > end"])).graph.byId.get("boss").endsRun,
    ).toBe(true);
    expect(problemsOf(graph("Error", nodes, ["start:error > boss > end"]))).toEqual([
      "unknown_branch start",
    ]);
  });
});

describe("renaming a worker", () => {
  const document = (id, key, more = {}) =>
    team(
      [
        {
          id: "boss",
          type: "supervisor",
          supervisor_config: { managed_nodes: [id, "b"], result_from: id },
          write_keys: [key, "b"],
        },
        { ...set(id), ...more },
        {
          ...set("b", {
            v: `{{ team.memory.${key}.m }} {{ previous.memory["${key}"] }} {{ team.memory.mm }}`,
          }),
          read_keys: [key],
        },
      ],
      { agents: { x: { instructions: `{{ boss.memory.${key} }}` } } },
    );

  it("rewrites its team, its keys and what reads them", () => {
    expect(renameNodes(document("m", "m"), new Map([["m", "z"]]), definitions)).toEqual(
      document("z", "z"),
    );
  });

  it("leaves a key that save_as names", () => {
    const saved = { save_as: "m" };
    expect(renameNodes(document("m", "m", saved), new Map([["m", "z"]]), definitions)).toEqual(
      document("z", "m", saved),
    );
  });
});
