import { afterEach, expect, it } from "vitest";
import { fence } from "@/lib/core/fence";
import { prisma } from "@/lib/platform/db/client";
import { stepOf } from "@/test/api-client";
import {
  agent,
  byPurpose,
  call,
  http,
  line,
  remembers,
  set,
  superAgent,
  turns,
} from "@/test/documents";
import { closeMcpServers, startMcpServer } from "@/test/mcp-server";
import { useRuntime } from "@/test/runtime";
import { samplePdf, samplePng } from "@/test/sample-files";
import { startService } from "@/test/web-service";
import { spanSource } from "./sources";

const api = useRuntime({ blackboard: false });
afterEach(closeMcpServers);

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

  await prisma().file.delete({ where: { id: files[1].id } });
  const later = await evidenceOf(run);
  expect(sourcesOf(later)["2026-03-04"]).toEqual([]);
  expect(later.gaps.map(({ code }) => code)).toContain("attachment_deleted");
});

it("looks in earlier messages and results and in memory, but not in earlier answers", async () => {
  const project = await api.project();
  await project.publish(line("Ticket", [set("ticket", { id: "T-9", desk: "D-12" })]));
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
  const again = await say("Again?");
  const replay = await api.final(await api.ok("POST", `/executions/${again.id}/replay`, {}));
  expect(sourcesOf(await evidenceOf(replay))["T-9"]).toContain(
    "earlier | capability | Ticket | id",
  );
  expect(sourcesOf(await evidenceOf(again))).toMatchObject({
    "T-9": expect.arrayContaining(["earlier | capability | Ticket | id"]),
    "PC-3": expect.arrayContaining(["earlier | message | Message"]),
    "D-12": expect.arrayContaining(["memory | Recalled memory | fact"]),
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

it("looks in an MCP result, a provider's context and the error of a failed call", async () => {
  const project = await api.project();
  const mcp = await startMcpServer({ find: { run: () => "Shelf B-77." } });
  const service = await startService(({ url }) =>
    url === "/down" ? { status: 418 } : { body: { context: "Badge 5150." } },
  );
  await project.publish(line("Down", [http("get", `${service.url}/down`)]));
  await project.model(
    byPurpose({
      turn: (request) => {
        const made = request.toolNames.includes("mcp_find")
          ? call("mcp_find", {})
          : call("uc_down");
        return turns([made], { text: "B-77, 5150, 418" })(request);
      },
    }),
  );
  const run = await project.run(
    line("Door", [superAgent({ context_provider: { url: service.url } })]),
  );
  const helped = await project.run(line("Helper", [agent({ mcp_servers: [{ url: mcp.url }] })]));
  expect(sourcesOf(await evidenceOf(run))).toEqual({
    "B-77": [],
    5150: ["memory | Context provider"],
    418: ["capability | Down | error"],
  });
  expect(sourcesOf(await evidenceOf(helped))).toEqual({
    "B-77": ["mcp | find | text"],
    5150: [],
    418: [],
  });
});

it("says that a step which did not run has no sources", async () => {
  const project = await api.project();
  await project.model(turns({ text: "7" }));
  const run = await project.run(line("Door", [superAgent(), set("after", { n: 1 })]));
  const from_step_id = stepOf(run, "after").id;
  const replay = await api.final(
    await api.ok("POST", `/executions/${run.id}/replay`, { from_step_id }),
  );
  expect(await evidenceOf(replay)).toMatchObject({ total: 0, gaps: [{ code: "not_run" }] });
});

it("takes a read of the blackboard for a source, but not a search's offsets", () => {
  const texts = (given) =>
    spanSource(
      { kind: "recall", data: { arguments: given, result: fence("agent-1", "4711") } },
      "run",
    ).passages.map(({ text }) => text);
  expect(texts({ id: "agent-1" })).toEqual(["4711"]);
  expect(texts({ id: "agent-1", query: "47" })).not.toContain("4711");
});

it("leaves out the largest results when there is too much to search, and says so", async () => {
  const project = await api.project();
  await project.publish(line("Big", [set("big", { n: 11 })]));
  await project.publish(line("Small", [set("small", { n: 22 })]));
  await project.model(turns([call("uc_big"), call("uc_small")], { text: "11 or 22" }));
  const run = await project.run(line("Door", [superAgent()]));
  await prisma().span.updateMany({
    where: { executionId: run.id, name: "uc_big" },
    data: { data: { output: `11 ${"x".repeat(9_000_000)}` } },
  });
  const evidence = await evidenceOf(run);
  expect(sourcesOf(evidence)).toEqual({ 11: [], 22: ["capability | Small | n"] });
  expect(evidence.gaps).toMatchObject([{ code: "sources_left_out" }]);
});
