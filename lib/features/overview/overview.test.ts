import { randomUUID } from "node:crypto";
import { describe, expect, it } from "vitest";
import { readFilters, toQuery } from "@/components/debugger/list/filters";
import { costLabel } from "@/components/debugger/wording";
import { listLinks } from "@/components/overview/list-links";
import { listExecutions } from "@/lib/features/executions/list";
import { listExecutionUsers } from "@/lib/features/executions/users";
import { database, prisma } from "@/lib/platform/db/client";
import { line, set, turns } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { bucketEdges } from "./bucket-edges";
import { getOverview } from "./overview";

const api = useRuntime();
const HOUR = 3_600_000;

const get = (project, path, query = {}) =>
  api.call("GET", `/projects/${project.id}/${path}?${new URLSearchParams(query)}`);
const list = async (project, query) => (await get(project, "executions", query)).body;
const ids = async (project, query) => (await list(project, query)).data.map(({ id }) => id);
const overview = async (project, query = {}) => (await get(project, "overview", query)).body;

/** Rows as the engine would have left them, each an hour old unless it says otherwise. */
async function store(project, runs) {
  const data = runs.map(({ age = HOUR, took = 0, ...run }) => {
    const id = randomUUID();
    const startedAt = new Date(Date.now() - age);
    return {
      ...{ id, rootId: id, projectId: project.id, workflowId: "w", workflowName: "W" },
      ...{ snapshotId: "s", status: "succeeded", trigger: "api", depth: 1, context: {}, input: {} },
      ...{ startedAt, deadlineAt: startedAt, finishedAt: new Date(+startedAt + took), ...run },
    };
  });
  await prisma().execution.createMany({ data });
  return data.map(({ id }) => id);
}

describe("the run list", () => {
  it("filters by statuses, user and time, and pages through all depths in order", async () => {
    const project = await api.project();
    const [a, b, c, d] = await store(project, [
      { age: 0.5 * HOUR, status: "failed", userKind: "external", userId: "ann" },
      { age: 2 * HOUR, depth: 3, status: "timed_out" },
      { age: 3 * HOUR, status: "timed_out", userKind: "external", userId: "bob" },
      { startedAt: new Date("2020-01-01T10:00:00Z") },
    ]);
    expect(await ids(project, { status: "timed_out,failed,failed" })).toEqual([a, c]);
    expect(await ids(project, { user_id: "bob" })).toEqual([c]);
    expect(await ids(project, { period: "1h" })).toEqual([a]);
    const edge = "2020-01-01T12:00:00+02:00";
    expect(await ids(project, { from: edge, to: "2020-01-02T00:00:00Z" })).toEqual([d]);
    expect(await ids(project, { to: edge })).toEqual([]);
    const { data, next_cursor: cursor } = await list(project, { children: true, limit: 2 });
    expect(data).toMatchObject([{ id: a }, { id: b }]);
    expect(await ids(project, { children: true, cursor })).toEqual([c, d]);
    expect((await get(project, "execution-users")).body.data).toHaveLength(2);
    expect((await get(project, "execution-users", { q: "a" })).body.data).toEqual([
      { id: "ann", name: null },
    ]);
    for (const query of [{ from: "today" }, { status: "failed," }, { q: "x".repeat(201) }]) {
      expect((await get(project, "executions", query)).status).toBe(422);
    }
  });

  it("searches input, output, error and id, and takes every character as text", async () => {
    const project = await api.project();
    const echo = await project.publish(line("Echo"));
    const texts = ["100%", "a_b", 'say "hi"', "C:\\temp", "it's", "ПРИВЕТ", "東京", "nul\0here"];
    const runs = [];
    for (const message of texts) runs.push((await api.run(echo, { message })).id);
    const wanted = ["%", "_", '"', "\\t", "'", "привет", "京", "\0"];
    for (const [index, q] of wanted.entries()) {
      expect(await ids(project, { q }), q).toEqual([runs[index]]);
    }
    const [made, broke, child] = await store(project, [
      { output: { city: "Oslo" } },
      { error: { code: "failed", message: "Timeout upstream", node_id: null } },
      { depth: 2 },
    ]);
    expect(await ids(project, { q: '"city":"oslo"' })).toEqual([made]);
    expect(await ids(project, { q: " UPSTREAM " })).toEqual([broke]);
    expect(await ids(project, { q: made.slice(0, 13) })).toEqual([made]);
    expect(await ids(project, { q: child })).toEqual([child]);
  });

  it("finds a piece of JSON however it is spaced, as the search of a trace does", async () => {
    const project = await api.project();
    const input = {
      city: "Berlin",
      lines: [{ sku: "BAD-7", path: "C:\\a (1)" }],
      message: '{\n "size": 5\n}',
    };
    const run = await project.run(line("Echo"), input);
    const finds = async (q) => [
      (await ids(project, { q })).length > 0,
      (await api.ok("GET", `/executions/${run.id}/trace/matches?${new URLSearchParams({ q })}`))
        .data.length > 0,
    ];
    const pieces = [
      '"city":"Berlin"',
      '"sku": "bad-7"',
      '[ { "sku" : "BAD-7",',
      '"Berlin"',
      '{"size":5}',
    ];
    for (const q of [...pieces, "C:\\a (1)", JSON.stringify(input.lines)])
      expect(await finds(q), q).toEqual([true, true]);
    for (const q of ['"city": "Bern"', '"sku": "BAD.7"', '"city":"B.*"', '{"\0', ",[".repeat(100)])
      expect(await finds(q), q).toEqual([false, false]);
  });

  it("says how far a search read, and goes on from there", async () => {
    const project = await api.project();
    const [oldest] = await store(project, [{ age: 48 * HOUR, input: { message: "needle" } }]);
    await database().pool.query(
      `INSERT INTO executions (id, root_id, project_id, workflow_id, workflow_name, snapshot_id, status,
         trigger, depth, context, input, deadline_at, started_at, finished_at)
       SELECT gen_random_uuid(), n, $1, 'w', 'W', 's', 'succeeded', 'api', 1, '{}', '{}', now(), now(), now()
       FROM generate_series(1, 10000) n`,
      [project.id],
    );
    const first = await list(project, { q: "needle" });
    expect(first).toMatchObject({ data: [], searched_back_to: expect.any(String) });
    expect(await list(project, { q: "needle", cursor: first.next_cursor })).toMatchObject({
      data: [{ id: oldest }],
      next_cursor: null,
      searched_back_to: null,
    });
    expect(await ids(project, { q: oldest })).toEqual([oldest]);
  });
});

describe("the overview", () => {
  it("counts runs, failures and latency, and each bucket agrees with the list", async () => {
    const project = await api.project();
    await store(project, [
      ...[100, 200, 300, 400].map((took) => ({ took })),
      { took: 61_000, waitedMs: 60_000, age: 50 * HOUR },
      ...["failed", "timed_out", "cancelled"].map((status) => ({ status, took: 9000 })),
      { depth: 2 },
      { age: 8 * 24 * HOUR },
    ]);
    const { totals, buckets } = await overview(project, { time_zone: "Asia/Kathmandu" });
    expect(totals).toMatchObject({ runs: 8, failures: 2, median_ms: 300, p95_ms: 880, cost: null });
    expect(buckets).toHaveLength(7);
    for (const { from, to, runs } of buckets) {
      expect(from).toMatch(/T18:15:00/);
      expect(await ids(project, { from, to })).toHaveLength(runs);
    }
    expect((await get(project, "overview", { time_zone: "Mars" })).status).toBe(422);
  });

  it("adds up cost once, tells what had no price, and counts calls by capability", async () => {
    const project = await api.project();
    const usage = { input: 1000, output: 100 };
    const calls = [
      { name: "uc_writer", arguments: { message: "a" } },
      { name: "uc_broken", arguments: { message: "b" } },
      { name: "uc_broken", arguments: {} },
      { name: "uc_invented", arguments: {} },
    ];
    const prices = { input_price_per_million: 2, output_price_per_million: 10 };
    const delegate = turns({ calls, usage }, { text: "Done", usage });
    await project.model(
      (request) =>
        request.toolNames.includes("uc_writer") ? delegate(request) : { text: "A", usage },
      prices,
    );
    const writer = await project.publish(line("Writer", [{ id: "a", type: "agent", config: {} }]));
    const broken = await project.publish(line("Broken", [set("s", { n: "{{ vars.no.such }}" })]));
    const desk = await project.publish(
      line("Desk", [{ id: "a", type: "orchestrator", config: {} }]),
    );
    await api.run(desk);

    const whole = await overview(project);
    expect(whole.totals).toMatchObject({ runs: 1, input_tokens: 3000, unpriced_requests: 0 });
    expect(whole.totals.cost).toBeCloseTo(0.009, 9);
    expect(whole.capabilities).toMatchObject([
      { workflow_id: broken.id, workflow_name: "Broken", calls: 1, errors: 1, refused: 1 },
      { workflow_id: writer.id, calls: 1, errors: 0, refused: 0 },
    ]);
    expect(await overview(project, { workflow_id: "desk" })).toEqual(whole);
    expect(await ids(project, { called_by: "desk", children: true })).toHaveLength(2);
    expect(await ids(project, { called_by: "writer", children: true })).toEqual([]);

    const [child] = await ids(project, { workflow_id: writer.id, children: true });
    await prisma().usage.updateMany({ where: { executionId: child }, data: { cost: null } });
    const [{ id, usage: spent }] = (await list(project, {})).data;
    expect([costLabel(spent.own), costLabel(spent.total)]).toEqual(["$0.006", "At least $0.006"]);
    const trace = await api.ok("GET", `/executions/${id}/trace`);
    expect(costLabel(trace.children.find((it) => it.id === child).usage)).toBe("Unknown");
    expect(trace.steps.find((it) => it.node_id === "a").usage).toEqual(spent);
    expect(await overview(project, { workflow_id: writer.id })).toMatchObject({
      totals: { runs: 1, input_tokens: 1000, output_tokens: 100, cost: null, unpriced_requests: 1 },
      capabilities: [],
    });
  });

  it("links to the runs that it counts, without those of tests", async () => {
    const project = await api.project();
    const [real, test] = await store(project, [{}, { trigger: "test" }]);
    const below = { depth: 2, trigger: "agent" };
    await store(project, [
      { ...below, rootId: real },
      { ...below, rootId: test },
    ]);
    const linked = (link) =>
      ids(project, toQuery(readFilters(new URL(link, "http://localhost").searchParams)));
    const { from, totals, capabilities } = await overview(project);
    const links = listLinks(project.id, "", from);
    expect([totals.runs, capabilities[0].calls]).toEqual([1, 1]);
    expect(await linked(links.runs())).toEqual([real]);
    expect(await linked(links.calls("w"))).toHaveLength(1);
    expect(await ids(project, {})).toHaveLength(2);
  });

  it("counts for a builder their own runs, and those of no person", async () => {
    const project = await api.project();
    const user = { id: "bea", name: "Bea", email: "bea@example.com" };
    const memberships = { create: { projectId: project.id, role: "builder" as const } };
    await prisma().user.create({ data: { ...user, memberships } });
    const builder = { ...user, kind: "user" as const, instanceAdmin: false };
    const [own, other] = await store(project, [
      { userKind: "member", userId: "bea" },
      { userKind: "external", userId: "bea" },
      { depth: 2, trigger: "agent", userKind: "external", userId: "bea" },
      {},
    ]);
    const seen = await getOverview(builder, project.id, {});
    expect(seen).toMatchObject({ totals: { runs: 2 }, capabilities: [] });
    const found = async (query) => (await listExecutions(builder, project.id, query)).data;
    expect(await found({ user_id: "bea" })).toMatchObject([{ id: own }]);
    expect(await found({ q: other })).toEqual([]);
    await expect(listExecutionUsers(builder, project.id, {})).rejects.toMatchObject({
      status: 403,
    });
    expect((await get(project, "execution-users", { q: "EA" })).body.data).toEqual([
      { id: "bea", name: "Bea" },
    ]);
    const elsewhere = getOverview(builder, (await api.project()).id, {});
    await expect(elsewhere).rejects.toMatchObject({ status: 404 });
  });

  it.each([
    ["Europe/Berlin", "2026-03-30T12:00:00Z", [24, 24, 24, 24, 24, 23, 24]],
    ["America/New_York", "2026-11-01T12:00:00Z", [24, 24, 24, 24, 24, 24, 25]],
    ["America/Santiago", "2024-09-09T12:00:00Z", [24, 24, 24, 24, 24, 23, 24]],
  ])("follows the days of %s when its clocks change", (zone, now, hours) => {
    const edges = bucketEdges("7d", zone, Date.parse(now));
    expect(edges.slice(1).map((edge, index) => (+edge - +edges[index]) / HOUR)).toEqual(hours);
  });

  it("begins hours where the time zone does", () => {
    const edges = bucketEdges("24h", "Asia/Kolkata", Date.parse("2026-01-02T00:10:00Z"));
    expect([edges[0], edges[24]]).toEqual([
      new Date("2026-01-01T00:30:00Z"),
      new Date("2026-01-02T00:30:00Z"),
    ]);
  });
});
