import { describe, expect, it } from "vitest";
import { definitions } from "@/lib/nodes/definitions";
import {
  agent,
  condition,
  end,
  fields,
  forEach,
  graph,
  http,
  humanTask,
  line,
  set,
  start,
} from "@/test/documents";
import { supervisor, team } from "@/test/teams";
import { analyze, analyzeVersion } from "./analyze";
import { renameField, renameMemoryKey, renameNodes } from "./rename";

const problemsOf = (document) => analyze(document, definitions).problems;
const code = (text) => ({ id: "code", type: "code", config: { code: text } });
const field =
  (nodeId, ...path) =>
  (document) =>
    renameField(document, { nodeId, path }, "after", definitions);
const node = (document) => renameNodes(document, new Map([["before", "after"]]), definitions);
const memoryKey = (document) => renameMemoryKey(document, "writer", "after", definitions);

const reading = (name, reader) => line("x", [start(fields({ [`${name}?`]: "number" })), reader]);
const rows = (name) => ({ type: "array", items: fields({ [name]: "number" }) });
const ofRows = (name, text) => line("x", [start(fields({ rows: rows(name) })), code(text)]);
const joined = (id, key, output) =>
  graph(
    "x",
    [start(), set(id, { [key]: 1 }), set("other", { before: 2 }), end(output)],
    [`start > ${id} > end`, "start > other > end"],
  );
const writing = (save_as, output) => {
  const document = team([supervisor("sup", ["writer"]), { ...set("writer", { v: 1 }), save_as }]);
  document.nodes.at(-1).config = { output };
  return document;
};

/** Each makes a document from the name that is declared and the name that is read. */
const READERS = {
  "a Condition's exists": [
    field("start", "before"),
    (name, read) =>
      graph(
        "x",
        [
          start(fields({ [`${name}?`]: "string" })),
          condition("c", `input.${read}`, "exists"),
          end(),
        ],
        ["start > c:yes > end", "c:else > end"],
      ),
  ],
  "a URL": [
    field("start", "before"),
    (name, read) => reading(name, http("h", `http://x.test/{{ input.${read} }}`)),
  ],
  "a reference with a fallback": [
    field("start", "before"),
    (name, read) => reading(name, end(`{{ start.${read} ?? 0 }}`)),
  ],
  "input in Code": [
    field("start", "before"),
    (name, read) => reading(name, code(`return { n: input.${read} * 2 }`)),
  ],
  "a variable in Code": [
    field("start", "before"),
    (name, read) => reading(name, code(`const it = previous; return { n: it?.["${read}"] }`)),
  ],
  "a loop in Code": [
    field("start", "rows", 0, "before"),
    (name, read) =>
      ofRows(name, `let n = 0; for (const row of input.rows) n += row.${read}; return { n }`),
  ],
  "a callback in Code": [
    field("start", "rows", 0, "before"),
    (name, read) =>
      ofRows(name, `return { n: (input.rows ?? []).reduce((sum, row) => sum + row.${read}, 0) }`),
  ],
  "a declared output in Code": [
    field("agent", "before"),
    (name, read) =>
      line("x", [
        agent({ output_fields: { [name]: { type: "boolean" } } }),
        code(`return { urgent: nodes.agent.${read} }`),
      ]),
  ],
  "a pattern in Code": [
    node,
    (name, read) =>
      line("x", [
        set(name, { v: 1 }),
        code(`const { ${read}: rate } = nodes; return { v: rate.v }`),
      ]),
  ],
  "a node after a join": [node, (name, read) => joined(name, "v", `{{ previous.${read}.v }}`)],
  "a key after a join": [
    field("a", "before"),
    (name, read) => joined("a", name, `{{ previous.a.${read} }} {{ previous.other.before }}`),
  ],
  "a Set's key": [
    field("a", "before"),
    (name, read) => line("x", [set("a", { [name]: 1 }), end(`{{ a.${read} }}`)]),
  ],
  "a value that a Set hands on": [
    field("start", "before"),
    (name, read) =>
      line("x", [
        start(fields({ [name]: "number" })),
        set("a", { all: "{{ input }}" }),
        end(`{{ a.all.${read} }}`),
      ]),
  ],
  "a task's form": [
    field("ask", "values", "before"),
    (name, read) =>
      line("x", [
        humanTask("ask", { form: fields({ [name]: "string" }) }),
        end(`{{ ask.values.${read} }}`),
      ]),
  ],
  "a team's memory": [memoryKey, (name, read) => writing(name, `{{ sup.memory.${read}.v }}`)],
};

describe.each(Object.entries(READERS))("%s", (_, [rename, document]) => {
  it("follows a rename", () => {
    expect(problemsOf(document("before", "before"))).toEqual([]);
    expect(rename(document("before", "before"))).toEqual(document("after", "after"));
  });

  it("is a problem of a draft that was renamed by hand, and none of a published version", () => {
    const broken = document("after", "before");
    expect(problemsOf(broken)).toMatchObject([
      { code: "unknown_field", message: expect.stringContaining('"before"') },
    ]);
    expect(analyzeVersion(broken, definitions)).toMatchObject({ problems: [], graph: {} });
  });
});

describe("a rename", () => {
  const renamedCode = (text) => field("start", "before")(reading("before", code(text)));

  it.each([
    ["const { before } = input", "const { after: before } = input"],
    ['if ("before" in input);', 'if ("after" in input);'],
    [
      "[].map((input) => input.before); 'input.before'",
      "[].map((input) => input.before); 'input.before'",
    ],
  ])("turns %s into %s", (text, expected) => {
    expect(renamedCode(text)).toEqual(reading("after", code(expected)));
  });

  it.each([
    "input[String(1)]",
    "const get = (it) => it.before; get(input)",
    "const { ...all } = input",
  ])("leaves a problem on code that it cannot follow: %s", (text) => {
    expect(problemsOf(renamedCode(text))).toMatchObject([{ code: "unchecked_rename" }]);
  });

  it("reads both names where only one of two branches has the new one", () => {
    const document = graph(
      "x",
      [
        start(),
        condition("c", "input.message", "exists"),
        set("a", { before: 1 }),
        set("b", { before: 2 }),
        end("{{ previous.before }}"),
      ],
      ["start > c:yes > a > end", "c:else > b > end"],
    );
    expect(field("a", "before")(document).nodes.at(-1)).toEqual(
      end("{{ previous.after ?? previous.before }}"),
    );
  });

  it("takes along shared instructions, bindings, and the inputs of tests and triggers", () => {
    const document = (name) => {
      const first = start(fields({ [name]: "string" }));
      first.config.bindings = { [name]: "user.id" };
      return line("x", [first, agent({ agent_id: "shared" })], {
        agents: { shared: { instructions: `{{ previous.${name} }} \\{{ input.before }}` } },
        tests: [{ input: { [name]: "a" } }],
        triggers: [{ input: { [name]: "b" } }],
      });
    };
    expect(field("start", "before")(document("before"))).toEqual(document("after"));
  });
});

describe("a draft's check", () => {
  it.each([
    [
      "a Start that allows other fields",
      line("x", [
        start({ ...fields({ a: "string" }), additionalProperties: true }),
        end("{{ input.b }}"),
      ]),
    ],
    [
      "an HTTP reply",
      line("x", [
        http("h", "http://x.test"),
        end("{{ h.body.any[0].thing }} {{ h.headers.etag }}"),
      ]),
    ],
    ["a text's length in Code", line("x", [code("return { n: input.message.length }")])],
    ["a key that the code has set", line("x", [code("input.seen = 1; return { n: input.seen }")])],
  ])("lets a reference into %s pass", (_, document) => {
    expect(problemsOf(document)).toEqual([]);
  });

  it("finds a node that Code reads and that comes later", () => {
    const document = line("x", [code("return { n: nodes.later?.n }"), set("later", { n: 1 })]);
    expect(problemsOf(document)).toMatchObject([{ code: "unknown_field", node_id: "code" }]);
  });

  it("finds a key that Code does not return", () => {
    const document = line("x", [code("return { total: 1 }"), end("{{ code.totl }}")]);
    expect(problemsOf(document)).toMatchObject([
      { message: expect.stringContaining('"code.total"') },
    ]);
  });

  it.each([
    ["h.status", "200", []],
    ["h.status", "OK", ["type_mismatch"]],
    ["input.size", "small", []],
    ["input.size", "tiny", ["type_mismatch"]],
  ])("judges %s equals %j by the field's type", (left, right, codes) => {
    const first = start(fields({ size: { type: "string", enum: ["small", "large"] } }));
    const nodes = [first, http("h", "http://x.test"), condition("c", left, "eq", right), end()];
    const problems = problemsOf(graph("x", nodes, ["start > h > c:yes > end"]));
    expect(problems.map((it) => it.code)).toEqual(codes);
  });

  it.each([
    [["start > c:yes > one", "c:yes > two"], ["several_ends"]],
    [["start > c:yes > one", "start > two"], ["several_ends"]],
    [["start > c:yes > one", "c:else > two"], []],
  ])("counts the Ends that a run reaches along %j", (paths, codes) => {
    const nodes = [
      start(),
      condition("c", "input.message", "exists"),
      end(1, "one"),
      end(2, "two"),
    ];
    expect(problemsOf(graph("x", nodes, paths)).map((it) => it.code)).toEqual(codes);
  });

  it("says one sentence for each empty field of a new For Each", () => {
    const problems = problemsOf(line("x", [forEach("", { source: "" })]));
    expect(problems.map(({ message }) => message)).toEqual([
      "Pick the list to go through, such as input.orders.",
      "Pick the workflow to run for each item.",
    ]);
  });
});
