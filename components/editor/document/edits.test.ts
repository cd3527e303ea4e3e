import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { NODE_KINDS } from "@/components/node-kinds";
import { analyze } from "@/lib/core/workflow/analyze";
import type { WorkflowDocument } from "@/lib/core/workflow/document";
import { definitions } from "@/lib/nodes/definitions";
import { blankDocument } from "@/test/documents";
import { removeCase, renameCase } from "./cases";
import { connectionFault } from "./connections";
import { asDraft, drawingFault } from "./drawable";
import { addEdge, edgeKey, moveNodes, removeNodes, setConfigKey, setDocumentKey } from "./edits";
import { insertNode, newNode } from "./insert-node";
import { layOutUnplaced, storeLayout, positionOf, tidyUp } from "./layout";
import { NODE_WIDTH, nodeHeight } from "./measures";
import { upstreamReferences } from "./upstream-references";

const blank = (): WorkflowDocument => tidyUp(blankDocument("Blank"));

function insert(document: WorkflowDocument, type: string, node?: string, edge?: string) {
  const selection = { nodes: node ? [node] : [], edges: edge ? [edge] : [] };
  return insertNode(newNode(document, type), selection)(document);
}

const wiring = ({ edges }: WorkflowDocument) =>
  edges!
    .map(({ source, target, branch }) => `${source}${branch ? `:${branch}` : ""}>${target}`)
    .sort();

describe("inserting a node", () => {
  it("goes before End when nothing is selected", () => {
    expect(wiring(insert(insert(blank(), "set"), "set"))).toEqual([
      "set-2>end",
      "set>set-2",
      "start>set",
    ]);
  });

  it("goes after the selected node, and moves what follows out of its way", () => {
    const document = insert(insert(blank(), "set"), "http", "start");
    expect(wiring(document)).toEqual(["http>set", "set>end", "start>http"]);
    const leftToRight = document.nodes.toSorted((a, b) => a.position!.x - b.position!.x);
    expect(leftToRight.map(({ id }) => id)).toEqual(["start", "http", "set", "end"]);
  });

  it("carries on from a Human Task only when it is approved, with or without the branch's name", () => {
    const asking = insert(blank(), "human_task");
    expect(wiring(asking)).toEqual(["start>task", "task:approved>end"]);
    const plain = {
      ...asking,
      edges: asking.edges!.map(({ source, target }) => ({ source, target })),
    };
    expect(wiring(insert(plain, "set", "task"))).toEqual(["set>end", "start>task", "task>set"]);
    expect(connectionFault(plain, { source: "task", target: "end", branch: "approved" })).toBe(
      "These are already connected.",
    );
    expect(connectionFault(plain, { source: "task", target: "end", branch: "rejected" })).toBe(
      null,
    );
  });

  it("fills the empty branches of a Condition one after the other", () => {
    const branching = insert(blank(), "condition");
    expect(wiring(insert(insert(branching, "set", "condition"), "http", "condition"))).toEqual([
      "condition:case_1>set",
      "condition:else>http",
      "http>end",
      "set>end",
      "start>condition",
    ]);
  });

  it("goes into the selected edge", () => {
    const edge = edgeKey({ source: "condition", target: "end", branch: "else" });
    expect(wiring(insert(insert(blank(), "condition"), "set", undefined, edge))).toEqual([
      "condition:case_1>end",
      "condition:else>set",
      "set>end",
      "start>condition",
    ]);
  });

  it("reconnects a Start or an End that was deleted", () => {
    expect(wiring(insert(removeNodes(["start"])(blank()), "start"))).toEqual(["start>end"]);
    expect(wiring(insert(removeNodes(["end"])(blank()), "end"))).toEqual(["start>end"]);
  });

  it("never breaks the structure, whatever is selected", () => {
    const click = fc.tuple(fc.constantFrom("set", "condition", "agent"), fc.nat(20));
    const property = fc.property(fc.array(click, { maxLength: 15 }), (clicks) => {
      const document = clicks.reduce(
        (it, [type, at]) => insert(it, type, it.nodes[at]?.id),
        blank(),
      );
      const { problems } = analyze(asDraft(document), definitions);
      expect(problems.filter(({ path }) => !path.endsWith(".left"))).toEqual([]);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("connecting", () => {
  const chain = insert(insert(blank(), "set"), "http");

  it.each([
    ["http", "set", "cycle"],
    ["set", "start", "into Start"],
    ["end", "set", "follow an End"],
    ["set", "set", "itself"],
    ["set", "http", "already connected"],
  ])("refuses %s → %s with the reason", (source, target, reason) => {
    expect(connectionFault(chain, { source, target })).toContain(reason);
  });

  it("allows a second way to a later node", () => {
    expect(connectionFault(chain, { source: "start", target: "http" })).toBeNull();
  });
});

describe("removing nodes", () => {
  it("closes the gap in a chain, on the same branch", () => {
    const branching = insert(blank(), "condition");
    const filled = insert(branching, "set", "condition");
    expect(wiring(removeNodes(["set"])(filled))).toEqual(wiring(branching));
  });

  it("guesses nothing for a node that led several ways", () => {
    const fork = addEdge({ source: "set", target: "end" })(insert(insert(blank(), "set"), "http"));
    expect(wiring(removeNodes(["set"])(fork))).toEqual(["http>end"]);
  });
});

describe("the cases of a Condition", () => {
  const branching = insert(blank(), "condition");

  it("take their edges along when renamed, and when removed", () => {
    const renamed = renameCase("condition", 0, "big")(branching);
    expect(wiring(renamed)).toEqual(["condition:big>end", "condition:else>end", "start>condition"]);
    expect(wiring(removeCase("condition", 0)(renamed))).toEqual([
      "condition:else>end",
      "start>condition",
    ]);
  });

  it("leave the edges of a name that another branch has too", () => {
    const twins = setConfigKey("condition", "cases", [{ id: "case_1" }, { id: "case_1" }])(
      branching,
    );
    expect(wiring(renameCase("condition", 1, "other")(twins))).toEqual(wiring(branching));
  });
});

describe("layout", () => {
  it("places nodes without positions apart, whatever their ids", () => {
    const ids = ["constructor", "__proto__", "a"];
    const document = {
      name: "",
      nodes: [
        { id: "placed", type: "set", position: { x: 0, y: 0 } },
        ...ids.map((id) => ({ id, type: "set" })),
      ],
      edges: [
        { source: "constructor", target: "__proto__" },
        { source: "a", target: "missing" },
      ],
    };
    const { nodes } = storeLayout(layOutUnplaced(document))(document);
    expect(nodes[0]).toBe(document.nodes[0]);
    const overlapping = nodes.filter((one) =>
      nodes.some((other) => {
        const [a, b] = [positionOf(one), positionOf(other)];
        return (
          one !== other && Math.abs(a.x - b.x) < NODE_WIDTH && Math.abs(a.y - b.y) < nodeHeight(one)
        );
      }),
    );
    expect(overlapping).toEqual([]);
  });

  it("puts the arms of a Condition in the order of its branches", () => {
    const branches = ["high", "low", "else"];
    const layout = layOutUnplaced({
      name: "",
      nodes: [
        { id: "start", type: "start" },
        { id: "band", type: "condition", config: { cases: [{ id: "high" }, { id: "low" }] } },
        ...branches.map((id) => ({ id, type: "set" })),
        { id: "end", type: "end" },
      ],
      edges: [
        { source: "start", target: "band" },
        ...branches.map((branch) => ({ source: "band", target: branch, branch })),
        ...branches.map((source) => ({ source, target: "end" })),
      ],
    });
    expect(branches.toSorted((a, b) => layout.get(a)!.y - layout.get(b)!.y)).toEqual(branches);
  });

  it("gives each node of any branching graph a place of its own", () => {
    const edge = fc.tuple(fc.nat(9), fc.nat(9), fc.constantFrom("a", "b", "else"));
    const config = { cases: [{ id: "a" }, { id: "b" }] };
    const nodes = Array.from({ length: 10 }, (_, at) => ({
      id: `n${at}`,
      type: "condition",
      config,
    }));
    const property = fc.property(fc.array(edge, { maxLength: 14, size: "max" }), (pairs) => {
      const edges = pairs.map(([from, to, branch]) => ({
        source: `n${from}`,
        target: `n${to}`,
        branch,
      }));
      const spots = [...layOutUnplaced({ name: "", nodes, edges }).values()];
      expect(spots.every(({ x, y }) => x >= 0 && y >= 0)).toBe(true);
      expect(new Set(spots.map(({ x, y }) => `${x},${y}`)).size).toBe(nodes.length);
    });
    fc.assert(property, { seed: 1 });
  });

  it("places a chain of the greatest length that a document may have", () => {
    const nodes = Array.from({ length: 2000 }, (_, index) => ({ id: `n${index}`, type: "set" }));
    const edges = nodes.slice(1).map(({ id }, index) => ({ source: `n${index}`, target: id }));
    const spots = [...layOutUnplaced({ name: "", nodes, edges }).values()];
    expect(new Set(spots.map(({ x, y }) => `${x},${y}`)).size).toBe(2000);
  });
});

describe("a draft as it was typed", () => {
  it("keeps the keys that the editor does not know, and shares the nodes that did not change", () => {
    const draft = {
      name: "Odd",
      later: { a: 1 },
      nodes: [
        { id: "start", type: "start", extra: true, config: { mystery: 1 } },
        { id: "end", type: "end" },
      ],
      edges: [{ source: "start", target: "end", colour: "red" }],
    };
    const before = structuredClone(draft);
    const edits = [
      setConfigKey("start", "name", "Begin"),
      setDocumentKey("name", "Even"),
      moveNodes(new Map([["start", { x: 1, y: 2 }]])),
    ];
    const edited = edits.reduce<WorkflowDocument>((document, edit) => edit(document), draft);
    expect(edited).toMatchObject({ ...before, name: "Even" });
    expect(edited.nodes[1]).toBe(draft.nodes[1]);
    expect(draft).toEqual(before);
  });

  it.each([
    [{}, '"nodes" must be a list'],
    [{ nodes: [null] }, "Node 1 needs an id"],
    [{ nodes: [{ id: 'a"', type: "set" }] }, "not legal"],
    [
      {
        nodes: [
          { id: "a", type: "set" },
          { id: "a", type: "end" },
        ],
      },
      "Two nodes",
    ],
    [{ nodes: [{ id: "a", type: "set", config: [] }] }, "must be an object"],
    [{ nodes: [], edges: [{ source: "a" }] }, "Edge 1"],
  ])("says why %j cannot be drawn", (draft, reason) => {
    expect(drawingFault(draft)).toContain(reason);
  });

  it("is summarised in one line whatever a config holds", () => {
    const keys = fc.constantFrom(
      "input_schema",
      "instructions",
      "url",
      "method",
      "values",
      "cases",
      "output",
    );
    const property = fc.property(fc.dictionary(keys, fc.jsonValue()), (config) => {
      for (const kind of Object.values(NODE_KINDS))
        expect(kind.summarize(config as never)).not.toContain("\n");
    });
    fc.assert(property, { seed: 1 });
  });
});

it("offers references to what runs before a node, and to nothing after it", () => {
  const chain = insert(insert(insert(blank(), "set"), "agent"), "http");
  const document = setConfigKey("set", "values", { rate: 1, "two words": 2 })(chain);
  const offered = upstreamReferences(document, "agent", [{ name: "crm" }]).flatMap(
    ({ references }) => references.map(({ text }) => text),
  );
  expect(offered).toEqual(
    expect.arrayContaining(["input.message", "set.rate", 'set["two words"]', "vars.crm"]),
  );
  expect(offered.filter((it) => /^(http|agent)/.test(it))).toEqual([]);
});
