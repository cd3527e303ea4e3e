import { expect, it } from "vitest";
import { stepOf } from "@/test/api-client";
import { agent, byPurpose, call, line, remembers, set, superAgent, turns } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { samplePdf, samplePng } from "@/test/sample-files";

const api = useRuntime({ blackboard: false });

const evidenceOf = (run, node = "agent") =>
  api.ok("GET", `/executions/${run.id}/steps/${stepOf(run, node).id}/evidence`);
const label = ({ source, location }) =>
  [source.earlier && "earlier", source.kind, source.name, location].filter(Boolean).join(" | ");
const sourcesOf = ({ answer }) =>
  Object.fromEntries(
    answer.flatMap(({ values }) => values).map(({ text, matches }) => [text, matches.map(label)]),
  );

it("traces values to results, rows, documents and the message, but not to the model's own words", async () => {
  const project = await api.project();
  await project.publish(line("Order", [set("order", { total: 1234.5, raw: '{"sizes":[1,234]}' })]));
  const files = [
    await project.upload("sales.csv", "region,amount\nNorth,10\nNorth,7\n"),
    await project.upload("terms.pdf", await samplePdf("Payment is due on 4 March 2026.")),
    await project.upload("photo.png", await samplePng()),
  ];
  await project.model(
    turns(
      [
        call("uc_order", { message: "ARG-1" }),
        call("uc_absent-55"),
        call("__query_sales", { sql: 'SELECT sum(amount) AS "88" FROM sales WHERE amount < 99' }),
      ],
      { text: "ORD-1042: $1,234.50, size 234, 17 sold, due 2026-03-04. ARG-1 uc_absent-55 88 99" },
    ),
  );
  const attachments = files.map(({ id }) => id);
  const run = await project.run(
    line("Door", [superAgent()]),
    { message: "ORD-1042?" },
    { attachments },
  );
  const evidence = await evidenceOf(run);
  expect(sourcesOf(evidence)).toEqual({
    "ORD-1042": ["message | Message"],
    "$1,234.50": ["capability | Order | total"],
    234: ["capability | Order | raw › sizes[1]"],
    17: ["sql | __query_sales | row 1, 88"],
    "2026-03-04": ["attachment | terms.pdf"],
    "ARG-1": [],
    "uc_absent-55": [],
    88: [],
    99: [],
  });
  expect(evidence).toMatchObject({
    total: 9,
    unsupported: 4,
    gaps: [{ code: "images_not_searched" }],
  });
  expect(await evidenceOf(run, "start")).toEqual({
    answer: [],
    total: 0,
    unsupported: 0,
    gaps: [],
  });
  expect((await api.call("GET", `/executions/${run.id}/steps/none/evidence`)).status).toBe(404);
});

it("looks in earlier messages and results and in memory, but not in earlier answers", async () => {
  const project = await api.project();
  await project.publish(line("Ticket", [set("ticket", { id: "T-9" })]));
  const first = turns([call("uc_ticket")], { text: "T-9 takes 6 days." });
  const turn = (request) =>
    request.body.messages.at(-1).content === "Again?"
      ? { text: "T-9, PC-3, D-12, 6" }
      : first(request);
  await project.model(byPurpose({ turn, memory: remembers(["fact", "Sits at desk D-12."]) }));
  const door = await project.publish(line("Door", [superAgent({ memory_mode: "internal" })]));
  const user = { user_id: "ann" };
  const { id } = await api.ok("POST", `/workflows/${door.id}/conversations`, user);
  const say = (message) => api.run(door, { message }, { conversation_id: id, ...user });
  await api.until(await say("PC-3 broke."), (run) =>
    stepOf(run, "agent").spans.some((it) => it.kind === "memory_pass" && it.status === "succeeded"),
  );
  expect(sourcesOf(await evidenceOf(await say("Again?")))).toMatchObject({
    "T-9": expect.arrayContaining(["earlier | capability | Ticket | id"]),
    "PC-3": expect.arrayContaining(["earlier | message | Message"]),
    "D-12": ["memory | Recalled memory | fact"],
    6: [],
  });
});

it("finds a value in the start of a result that was too long to keep", async () => {
  const project = await api.project();
  await project.publish(line("Book", [set("book", { text: `Code 4711. ${"la ".repeat(9000)}` })]));
  await project.model(turns([call("uc_book")], { text: "4711" }));
  const run = await project.run(line("Door", [superAgent()]));
  expect(sourcesOf(await evidenceOf(run))).toEqual({ 4711: ["capability | Book"] });
});

it("checks the declared outputs of an Agent", async () => {
  const project = await api.project();
  await project.model(() => ({ text: '{"low":3,"high":8}' }));
  const output_fields = { low: { type: "number" }, high: { type: "number" } };
  const run = await project.run(line("Range", [agent({ output_fields })]), { message: "From 3" });
  expect(sourcesOf(await evidenceOf(run))).toEqual({ 3: ["message | Message"], 8: [] });
});
