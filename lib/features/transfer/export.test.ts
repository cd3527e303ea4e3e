import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { DEFAULT_LIMITS } from "@/lib/core/limits";
import { readDocument } from "@/lib/core/workflow/read-document";
import {
  agent,
  fields,
  http,
  humanTask,
  line,
  set,
  start,
  subWorkflow,
  superAgent,
} from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { documentText, fileName } from "./write-file";

const api = useRuntime();
const exported = (project, query = "") => api.ok("GET", `/projects/${project.id}/export?${query}`);
const namesIn = async (project, query) =>
  (await exported(project, query)).files.map((it) => it.name);

const pieces = fc.constantFrom(
  ...[
    "no",
    "1e3",
    "007",
    "0x1F",
    "1_000",
    "null",
    "~",
    "true",
    "2026-01-01",
    "12:30",
    ".inf",
    "<<",
  ],
  ...[
    " ",
    "  ",
    "\t",
    "\n",
    "\n\n",
    "\r\n",
    "\r",
    "\0",
    "\u0085",
    "\u2028",
    "\u00A0",
    "\uFEFF",
    "\uD83D",
  ],
  ...[
    "🎉",
    "é",
    "#",
    ": ",
    "- ",
    "---",
    "...",
    "```",
    "//",
    "'",
    '"',
    "“",
    "\\",
    "{{ a }}",
    "*a",
    "%",
    "|",
    "word",
  ],
);
const awkward = fc.array(pieces, { maxLength: 5 }).map((parts) => parts.join(""));
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    awkward,
    awkward,
    fc.constantFrom(null, true, 0, -1.5, 1e21, 1e-7, 2 ** 53 - 1, 1e18, `${2n ** 60n}`),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(awkward, tie("value"), { maxKeys: 4, noNullPrototype: true }),
  ),
}));

describe.each(["yaml", "json"] as const)("as %s", (format) => {
  it("writes any value so that it reads back the same, in the same order", () => {
    const property = fc.property(value, (notes) => {
      const read = readDocument(documentText({ notes }, format), DEFAULT_LIMITS);
      expect(JSON.stringify(read)).toBe(JSON.stringify({ notes }));
    });
    fc.assert(property, { seed: 7, numRuns: 600 });
  });

  it("gives the same bytes after an import into another project", async () => {
    const [first, second] = [await api.project(), await api.project()];
    for (const [name, description, it] of fc.sample(fc.tuple(awkward, awkward, value), {
      seed: 7,
      numRuns: 25,
    })) {
      await first.draft(
        line(name, [set("values", { z: it, a: description })], { description, later_key: it }),
      );
    }
    const { files } = await exported(first, `format=${format}`);
    await api.ok("POST", `/projects/${second.id}/import`, { files, allow_problems: true });
    expect(files).toHaveLength(25);
    expect((await exported(second, `format=${format}`)).files).toEqual(files);
  });
});

it("quotes what a reader of YAML 1.1 would take for something else", () => {
  const texts = ["no", "on", "1e3", "007", "12:30", "2026-01-01"];
  expect(parse(documentText({ texts }, "yaml"), { version: "1.1" })).toEqual({ texts });
});

it("fixes the order of the product's keys, and keeps that of the user's", async () => {
  const project = await api.project();
  const { nodes, edges } = line("", [
    start(fields({ type: "string", description: "string", a: "string" })),
    { config: { values: { name: 1, id: 2, a: 3 }, name: "Keep" }, type: "set", id: "keep" },
  ]);
  await project.draft({
    later_key: { z: 1, a: 2 },
    edges,
    nodes,
    name: "Order",
    $schema: "s.json",
  });
  const document = parse((await exported(project)).files[0].text);
  const keys = (object) => Object.keys(object).join(" ");
  expect(keys(document)).toBe("$schema format name slug nodes edges later_key");
  expect(keys(document.later_key)).toBe("z a");
  expect(keys(document.nodes[0].config.input_schema.properties)).toBe("type description a");
  expect(JSON.stringify(document.nodes[1])).toBe(
    '{"id":"keep","type":"set","config":{"name":"Keep","values":{"name":1,"id":2,"a":3}}}',
  );
});

it("takes a parent and its tools elsewhere, where links work, with no id, secret or token", async () => {
  const [first, second] = [await api.project(), await api.project()];
  const add = (project, kind, body) => api.ok("POST", `/projects/${project.id}/${kind}`, body);
  const credential = {
    name: "CRM",
    type: "bearer",
    token: "s3cret-value",
    origins: ["https://crm.example"],
  };
  const connection = {
    name: "Main",
    base_url: "https://llm.example/v1",
    model: "m",
    api_key: "s3cret-key",
  };
  const [crm, model] = [
    await add(first, "credentials", credential),
    await add(first, "llm-configs", connection),
  ];
  const rate = await first.publish(line("Rate", [set("rate", { rate: 62 })]));
  const lookup = await first.publish(
    line("Lookup", [http("get", "https://crm.example", { credential: crm.id })]),
  );
  const asker = await first.publish(
    line("Asker", [agent({ agent_id: "a", tool_workflow_ids: [lookup.id] })], {
      agents: { a: { llm_config_id: model.id } },
    }),
  );
  const triggers = [{ id: "hook", type: "webhook" }];
  const parent = await first.publish(
    line("Parent", [subWorkflow(rate.id, { input: { message: "hi" } })], { triggers }),
  );

  const { files } = await exported(first, "source=published");
  const [hook] = (await api.ok("GET", `/workflows/${parent.id}/triggers`)).data;
  for (const hidden of [
    "s3cret",
    hook.url.split("/").at(-1),
    crm.id,
    model.id,
    rate.id,
    lookup.id,
  ]) {
    expect(JSON.stringify(files)).not.toContain(hidden);
  }
  expect(await namesIn(first, `workflow=${asker.id}`)).toEqual(["asker.yaml", "lookup.yaml"]);

  await add(second, "credentials", credential);
  await add(second, "llm-configs", connection);
  const { workflows } = await add(second, "import", { files, publish: true });
  const run = await api.run(workflows.find(({ slug }) => slug === "parent"));
  expect(run.output).toEqual({ rate: 62 });
  expect(run.children[0].workflow_id).toBe(workflows.find(({ slug }) => slug === "rate").id);
  expect((await exported(second)).files).toEqual(files);
});

it("exports a Super Agent with what it can reach or names, and no more", async () => {
  const project = await api.project();
  const inner = await project.publish(line("Inner", [], { access: { via: ["workflow"] } }));
  await project.publish(line("Tool", [subWorkflow(inner.id, { input: { message: "hi" } })]));
  await project.publish(line("Approval", [humanTask("ask")]));
  await project.draft(line("Unfinished"));
  const off = await project.publish(line("Off"));
  await project.draft(line("Door", [superAgent({ disabled_capability_ids: [off.id] })]));
  expect(await namesIn(project, "workflow=door")).toEqual([
    "door.yaml",
    "inner.yaml",
    "off.yaml",
    "tool.yaml",
  ]);
});

it("exports the published versions on request, and says what has none", async () => {
  const project = await api.project();
  await api.save(await project.publish(line("Old")), line("New"));
  await project.draft(line("Unfinished"));
  const { files, warnings } = await exported(project, "source=published");
  expect(files.map(({ text }) => parse(text).name)).toEqual(["Old"]);
  expect(warnings).toEqual([
    { code: "not_published", message: expect.stringContaining("unfinished") },
  ]);
  const status = async (query) =>
    (await api.call("GET", `/projects/${project.id}/export?${query}`)).status;
  expect(await status("source=published&workflow=unfinished")).toBe(409);
  expect(await status(`workflow=${(await (await api.project()).draft(line("Other"))).id}`)).toBe(
    404,
  );
});

it("names files so that no system confuses or refuses them", () => {
  const names = ["rate", "Rate", "RATE", "con", "nul.x", "-rf", "a.schema"].map((it) =>
    fileName(it, "json"),
  );
  expect(names[0]).toBe("rate.json");
  expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(names.length);
  for (const name of names.slice(1)) expect(name).toMatch(/^[a-z_]+\+[0-9a-f]{8}\.json$/);
});
