import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { supervisor, team } from "@/test/teams";
import { describeChanges } from "./changes";
import { connectionFault, teamFault } from "./connections";
import { addWorker, removeEdges, removeNodes, setNodeKey } from "./edits";
import { insertNode, newNode } from "./insert-node";
import { tidyUp } from "./layout";
import { HEAD_HEIGHT, NODE_WIDTH } from "./measures";
import { setAgentKey, shareAgent, unshareAgent } from "./shared-agents";
import { linkKey } from "./teams";
import { upstreamReferences } from "./upstream-references";

const set = (id, more = {}) => ({ id, type: "set", ...more });
const office = team([
  supervisor("boss", ["facts", "desk"], { result_from: "facts", instructions: "Be quick." }),
  set("facts"),
  supervisor("desk", ["writer", "editor"]),
  set("writer", { save_as: "draft", read_keys: ["facts"] }),
  set("editor"),
  set("free"),
  { id: "fork", type: "condition" },
  { id: "ask", type: "human_task" },
]);
const node = (document, id) => document.nodes.find((it) => it.id === id);
const offered = (document, id) =>
  upstreamReferences(document, id, []).flatMap((it) => it.references.map(({ text }) => text));

describe("a team", () => {
  test.each([
    ["boss", "start", "Start nodes cannot"],
    ["boss", "fork", "Condition nodes cannot"],
    ["boss", "boss", "cannot manage itself"],
    ["desk", "boss", "circle"],
    ["boss", "writer", "already in the team of “desk”"],
  ])("of %s refuses %s", (manager, worker, reason) => {
    expect(teamFault(office, { manager, worker })).toContain(reason);
  });

  test("takes only nodes without edges, which then get none", () => {
    expect(teamFault(office, { manager: "desk", worker: "ask" })).toBeNull();
    const wired = { ...office, edges: [{ source: "start", target: "free" }] };
    expect(teamFault(wired, { manager: "desk", worker: "free" })).toContain("has edges");
    expect(connectionFault(office, { source: "start", target: "facts" })).toContain("in a team");
    expect(connectionFault(office, { source: "facts", target: "end" })).toContain("in a team");
  });

  test("loses a deleted or unlinked worker, also as the source of its result", () => {
    const unlink = removeEdges([linkKey({ manager: "boss", worker: "facts" })]);
    for (const edit of [removeNodes(["facts"]), unlink]) {
      const { config } = node(edit(office), "boss");
      expect(config).toEqual({ managed_nodes: ["desk"], instructions: "Be quick." });
    }
  });

  test("keeps the spelling of its config", () => {
    const boss = { id: "boss", type: "supervisor", supervisor_config: { managed_nodes: [] } };
    const edited = addWorker({ manager: "boss", worker: "free" })(team([boss, set("free")]));
    expect(node(edited, "boss")).toEqual({
      ...boss,
      supervisor_config: { managed_nodes: ["free"] },
    });
  });

  test("gives no edge to a worker when a node is inserted", () => {
    const document = team([supervisor("boss", ["facts"]), set("facts")]);
    for (const type of ["end", "condition"]) {
      const { edges } = insertNode(newNode(document, type), { nodes: ["facts"], edges: [] })(
        document,
      );
      expect(JSON.stringify(edges)).not.toContain("facts");
    }
  });

  test("offers a worker the keys that it may read", () => {
    expect(offered(office, "editor")).toContain("team.memory.draft");
    expect(offered(office, "writer").filter((it) => it.startsWith("team.memory."))).toEqual([
      "team.memory.facts",
    ]);
    expect(offered(office, "boss")).not.toContain("team");
  });
});

describe("the layout", () => {
  test("centres each Supervisor over its team, in line with its neighbours", () => {
    const tidy = tidyUp(office);
    const at = (id) => node(tidy, id).position;
    expect(at("boss").y).toBe(at("start").y);
    expect(at("facts").y).toBe(at("desk").y);
    expect(at("writer").y).toBeGreaterThan(at("desk").y + HEAD_HEIGHT);
    expect(at("desk").x).toBe((at("writer").x + at("editor").x) / 2);
  });

  test("overlaps nothing, whoever claims to manage whom", () => {
    const ids = [..."abcdef"];
    const teams = fc.array(fc.subarray(ids), { minLength: 6, maxLength: 6 });
    const overlap = (one, other) =>
      Math.abs(one.x - other.x) < NODE_WIDTH && Math.abs(one.y - other.y) < HEAD_HEIGHT;
    const property = fc.property(teams, (lists) => {
      const { nodes } = tidyUp(team(ids.map((id, index) => supervisor(id, lists[index]))));
      const spots = nodes.map(({ position }) => position);
      return spots.every((one, index) => !spots.slice(0, index).some((it) => overlap(one, it)));
    });
    fc.assert(property, { seed: 5, numRuns: 25 });
  });
});

describe("an error branch", () => {
  const handled = team([set("risky"), set("sorry")]);
  handled.edges.push({ source: "risky", target: "sorry", branch: "error" });

  test("offers the error only to the nodes along it", () => {
    expect(offered(handled, "sorry")).toContain("risky.error.code");
    expect(offered(handled, "end")).not.toContain("risky.error.code");
  });

  test("does not keep the gap of a deleted node open", () => {
    expect(removeNodes(["risky"])(handled).edges).toEqual([{ source: "start", target: "end" }]);
  });
});

test("a shared agent takes a node's instructions, and gives them back", () => {
  const shared = shareAgent("boss")(office);
  expect(shared.agents.boss.instructions).toBe("Be quick.");
  expect(node(shared, "boss").config).not.toHaveProperty("instructions");
  const alone = unshareAgent("boss", "boss")(setAgentKey("boss", "instructions", "Go.")(shared));
  expect(alone).not.toHaveProperty("agents");
  expect(node(alone, "boss").config.instructions).toBe("Go.");
});

test("changes of teams, shared agents and a node's own keys are put into words", () => {
  const before = shareAgent("boss")(office);
  const after = [
    setAgentKey("boss", "instructions", "Go."),
    setNodeKey("facts", "retry", { attempts: 2 }),
    setNodeKey("facts", "save_as", "notes"),
    addWorker({ manager: "boss", worker: "free" }),
    removeEdges([linkKey({ manager: "desk", worker: "editor" })]),
  ].reduce((document, edit) => edit(document), before);
  expect(describeChanges(before, after).map(({ text }) => text)).toEqual([
    "Changed the instructions of the shared agent “boss”",
    "Changed the retries and memory key of “facts”",
    "Put “free” in the team of “boss”",
    "Took “editor” out of the team of “desk”",
  ]);
});
