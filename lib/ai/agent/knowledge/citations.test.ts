import { expect, onTestFinished, test } from "vitest";
import { database } from "@/lib/platform/db/client";
import { stepOf } from "@/test/api-client";
import { agent, call, fields, line, start, superAgent, turns } from "@/test/documents";
import { newCollection } from "@/test/knowledge";
import { useRuntime } from "@/test/runtime";

const api = useRuntime();

const LEAVE = {
  "leave.md": "# Carry\nCarry over 5 days [2].\n# Ill\nCall by 10.\n# Moving\nOne free day.",
};
const search = (query: string, more = {}) => call("__search_knowledge", { query, ...more });
const finder = { id: "find", type: "knowledge_search", config: { query: "{{ input.message }}" } };

test("the example answers from its handbook with no model", async () => {
  const [{ id }] = (await api.ok("GET", "/projects")).data;
  const { data } = await api.ok("GET", `/projects/${id}/workflows`);
  const door = data.find(({ slug }) => slug === "front-door");
  for (const [message, heading] of [
    ["Can I carry unused leave into next year?", "Carrying leave over"],
    ["How many days a week can I work from home?", "How often"],
    ["What do I do if my phone is stolen?", "Lost or stolen devices"],
  ]) {
    const run = await api.run(door, { message });
    expect(run.citations, run.output.response).toMatchObject([{ heading, page: null }]);
    expect(run.output.response).toContain(`[${run.citations[0].n}]`);
  }
  expect((await api.run(door, { message: "Who won the football?" })).citations).toEqual([]);
});

test("an agent searches, reads on, and keeps only the marks of what it was given", async () => {
  const project = await api.project();
  const { id } = await newCollection(project, { name: "Rules" }, LEAVE);
  const text = "You keep 5 days [1]. Call by 10 [2][9]. See [8].";
  const model = await project.model(
    turns([search("carry", { around: 7 })], [search("", { around: 1 })], { text }),
  );
  const run = await project.run(line("Ask", [agent({ collections: ["Rules"] })]));

  expect(model.requests[1].toolResults[0]).toContain("[1] leave.md, Carry\nCarry over 5 days (2).");
  expect(run.output.response).toBe("You keep 5 days [1]. Call by 10 [2]. See.");
  expect(run.citations).toMatchObject([
    { n: 1, path: "leave.md" },
    { n: 2, text: "Call by 10." },
  ]);
  const evidence = await api.ok(
    "GET",
    `/executions/${run.id}/steps/${stepOf(run, "agent").id}/evidence`,
  );
  expect(evidence).toMatchObject({ total: 2, unsupported: 0 });
  expect(evidence.answer[0].values[0].matches[0].source.kind).toBe("passage");

  const lost = await project.draft(line("Lost", [agent({ collections: ["Rule"] })]));
  expect(lost.problems).toMatchObject([{ code: "unknown_collection" }]);
  expect((await api.call("DELETE", `/collections/${id}`)).body.error.code).toBe("in_use");
});

test("a model that calls something else is handed the passage that has the request's words", async () => {
  const project = await api.project();
  await newCollection(project, {}, LEAVE);
  await newCollection(
    project,
    { name: "Board", groups: ["board"] },
    { "b.md": "Carry over 9 days." },
  );
  await project.publish(line("Balance", [], { description: "Days left." }));
  const door = await project.publish(line("Door", [superAgent()]));
  const model = await project.model(
    turns([call("uc_balance", { message: "x" })], [call("uc_balance", { message: "y" })], {
      text: "5 [1].",
    }),
  );
  const run = await api.run(door, { message: "What is my balance, and can I carry days over?" });
  const [first, second] = model.requests[2].toolResults;
  expect(first).toMatch(/"x".*\[1\] leave.md, Carry\nCarry over 5 days/s);
  expect(first + second).not.toMatch(/9 days|Call by 10/);
  expect(second).not.toContain("leave.md");
  expect(run.citations).toMatchObject([{ n: 1, heading: "Carry" }]);
  expect(await api.spans(run, "agent", "knowledge")).toMatchObject([{ data: { call_id: null } }]);

  const other = await api.run(door, { message: "How many days are left in my balance?" });
  expect(other.output.response).toBe("5.");
  expect(await api.spans(other, "agent", "knowledge")).toEqual([]);
});

test("a run goes on with a warning when a search that the model did not ask for fails", async () => {
  const project = await api.project();
  await newCollection(project, {}, LEAVE);
  await project.publish(line("Balance", [], { description: "Days left." }));
  await project.model(turns([call("uc_balance", { message: "x" })], { text: "4 days." }));
  const alter = (change: string) => database().pool.query(`ALTER TABLE found_passages ${change}`);
  await alter("ADD CONSTRAINT broken CHECK (false) NOT VALID");
  onTestFinished(() => alter("DROP CONSTRAINT broken"));

  const run = await project.run(line("Door", [superAgent()]), {
    message: "Can I carry days over?",
  });
  expect(run).toMatchObject({ output: { response: "4 days." }, citations: [] });
  expect(run.warnings).toHaveLength(1);
});

test("an answer cites what a capability or an earlier node found", async () => {
  const project = await api.project();
  const { id } = await newCollection(project, {}, LEAVE);
  await project.publish(line("Finder", [finder], { description: "Finds rules." }));
  await project.model(({ toolNames, toolResults }) =>
    toolNames[0] && !toolResults[0]
      ? { calls: [call("uc_finder", { message: "ill" })] }
      : { text: "By 10 [1] [2]." },
  );
  const door = await project.run(line("Door", [superAgent({ disabled_collection_ids: [id] })]));
  const chain = await project.run(line("Chain", [finder, agent()]), { message: "ill" });

  expect(stepOf(door, "agent").input.collections_skipped).toMatchObject([
    { id, reason: "disabled" },
  ]);
  for (const { output, citations } of [door, chain]) {
    expect(output.response).toBe("By 10 [1].");
    expect(citations).toMatchObject([{ n: 1, heading: "Ill" }]);
  }
});

test("nothing that is kept to a group reaches the model or the record of another's run", async () => {
  const project = await api.project();
  await newCollection(
    project,
    { name: "Mergers", groups: ["board"] },
    { "a.md": "Bonus: buy Acme." },
  );
  const rules = await newCollection(project, {}, { "open.md": "The bonus is paid in May." });
  await rules.put("bands.md", "Bonus bands: zebra.", { groups: "hr, board" });
  await rules.settled();
  const model = await project.model(
    turns([search("bonus", { collection: "" })], { text: "So [1][2][3]." }),
  );
  const door = await project.publish(line("Door", [superAgent()]));

  const outsider = await api.run(door, undefined, { user_id: "bob", user_groups: ["it"] });
  expect(outsider.citations.map(({ path }) => path)).toEqual(["open.md"]);
  expect(JSON.stringify(model.requests.map(({ body }) => body))).not.toMatch(
    /Mergers|Acme|zebra|bands/,
  );
  expect(JSON.stringify(outsider)).not.toMatch(/Acme|zebra|bands/);
  const insider = await api.run(door, undefined, { user_id: "ann", user_groups: ["board"] });
  expect(insider.citations).toHaveLength(3);
});

test("a workflow adds a text or a file, and fails on one that cannot be read", async () => {
  const project = await api.project();
  const collection = await newCollection(project, { name: "News" });
  const add = (config) => ({
    id: "add",
    type: "knowledge_add",
    config: { collection: "News", ...config },
  });
  const news = await project.publish(
    line("News", [add({ path: "today.md", text: "{{ input.message }}" })]),
  );
  await api.run(news, { message: "Rain." });
  expect((await api.run(news, { message: "Sun." })).output).toMatchObject({
    change: "replaced",
    status: "ready",
  });
  expect([await collection.paths("rain"), await collection.paths("sun")]).toEqual([
    [],
    ["today.md"],
  ]);

  const file = await project.upload("a.pdf", "%PDF-1.4 nothing");
  const filer = line("Filer", [start(fields({ file: "file" })), add({ source: "input.file" })]);
  expect((await project.run(filer, { file: file.id })).error.code).toBe("file_corrupt");
});
