// Heavy work of one project, and what the others notice of it.
import { EventEmitter } from "node:events";
import { stat } from "node:fs/promises";
import { setImmediate as nextTurn } from "node:timers/promises";
import { RE2JS } from "re2js";
import { expect, it, vi } from "vitest";
import { MEGABYTE } from "@/lib/core/limits";
import { analyze } from "@/lib/core/workflow/analyze";
import { definitions } from "@/lib/nodes/definitions";
import { database, prisma } from "@/lib/platform/db/client";
import { giveWayAfter, givingWay } from "@/lib/platform/give-way";
import { bytesInFlight } from "@/lib/platform/in-flight/budget";
import { prepareSchemas } from "@/lib/projects/prepare-schemas";
import { loadSnapshot, loadSnapshots, storeSnapshot } from "@/lib/projects/snapshots";
import {
  byPurpose,
  call,
  end,
  fields,
  forEach,
  graph,
  http,
  line,
  start,
  superAgent,
  turns,
} from "@/test/documents";
import { follow } from "@/test/events";
import { useRuntime } from "@/test/runtime";
import { gate, startService } from "@/test/web-service";

const api = useRuntime({ inFlightBytes: MEGABYTE });
const PATIENCE = { timeout: 30_000 };
const BODY = { text: "x".repeat(MEGABYTE / 2) };

it("holds few large replies at once, keeps the rest waiting past their timeout, and serves another project", async () => {
  const warned = vi.spyOn(process, "emitWarning");
  const { opened, open } = gate();
  const service = await startService(({ url }) => (url === "/next" ? opened : { body: BODY }));
  const count = (path) => service.paths().filter((it) => it === path).length;
  const fetchLarge = http("large", `${service.url}/large`, { timeout_seconds: 2 });
  const [heavy, light] = [await api.project(), await api.project()];
  await heavy.publish(line("Item", [fetchLarge, http("next", `${service.url}/next`)]));
  const each = await heavy.publish(
    line("Each", [
      start(fields({ list: "array" })),
      forEach("item", { item_field: "message", concurrency: 12 }),
    ]),
  );
  const run = await api.start(each, { message: "hi", list: Array(12).fill("hi") });
  await expect.poll(() => count("/large") === 12 && count("/next") > 0, PATIENCE).toBe(true);
  const sentAt = Date.now();

  const other = await light.run(line("Other", [fetchLarge]));
  expect(other.output.body).toEqual(BODY);
  await expect.poll(() => Date.now() - sentAt, PATIENCE).toBeGreaterThan(2000);
  expect(count("/next")).toBeLessThanOrEqual(3);
  expect(bytesInFlight()).toBeLessThan(2 * MEGABYTE);

  open();
  expect((await api.final(run)).status).toBe("succeeded");
  expect([count("/large"), count("/next")]).toEqual([13, 12]);
  await expect.poll(bytesInFlight).toBe(0);
  expect(warned).not.toHaveBeenCalled();
  warned.mockRestore();
});

it("takes uploads that together pass the budget a few at a time, each whole", async () => {
  const project = await api.project();
  const contents = Array.from({ length: 6 }, (_, index) => Buffer.alloc(MEGABYTE, 128 + index));
  const held: number[] = [];
  const note = () => held.push(bytesInFlight());
  database().pool.on("acquire", note);
  const files = await Promise.all(contents.map((bytes) => project.upload("a.bin", bytes)));
  database().pool.off("acquire", note);
  expect(Math.max(...held)).toBeGreaterThan(MEGABYTE / 2);
  // The budget, one upload past it, and the reading of that one.
  expect(Math.max(...held)).toBeLessThan(4 * MEGABYTE);
  for (const [index, file] of files.entries()) {
    const stored = Buffer.from(await (await api.download(file)).arrayBuffer());
    expect(stored.equals(contents[index])).toBe(true);
  }
});

it("reads a run's records once for all who follow it", async () => {
  const { opened, open } = gate();
  const service = await startService(() => opened);
  const workflow = await (await api.project()).publish(line("Call", [http("call", service.url)]));
  const run = await api.start(workflow);
  const readers = await Promise.all(Array.from({ length: 50 }, () => follow(api, run)));
  const hasBegun = (events) => events.some(({ data }) => data.node_id === "call");
  await Promise.all(readers.map((reader) => reader.until(hasBegun)));

  const sent = vi.spyOn(database().pool, "query");
  open();
  const streams = await Promise.all(readers.map((reader) => reader.until()));
  const reads = sent.mock.calls.filter((call) => JSON.stringify(call).includes(run.id)).length;
  sent.mockRestore();
  expect(streams.map((events) => events.at(-1).data.status)).toEqual(Array(50).fill("succeeded"));
  expect(reads).toBeLessThan(25);
});

it("refuses a document with more fields than it could compile in a moment", async () => {
  const field = { type: "string", pattern: "^a+$" };
  const properties = Object.fromEntries(Array.from({ length: 1001 }, (_, n) => [`f${n}`, field]));
  const document = line("Wide", [start({ type: "object", properties }), end()]);
  const { id } = await api.project();
  const { status, body } = await api.call("POST", `/projects/${id}/workflows`, document);
  expect(status).toBe(413);
  expect(body.error.message).toContain(
    "1000 fields in its schemas (SWITCHBOARD_MAX_DOCUMENT_FIELDS",
  );
});

it("opens, saves and runs a stored workflow that is past that limit, which only cannot grow", async () => {
  const wide = (count, more?) => {
    const names = Array.from({ length: count }, (_, n) => [`f${n}?`, "string"]);
    return line("Wide", [start(fields(Object.fromEntries(names)))], more);
  };
  const { id } = await (await api.project()).draft(wide(1000));
  await prisma().workflow.update({ where: { id }, data: { draft: wide(1002) } });
  const save = async (draft) => {
    const { revision } = await api.ok("GET", `/workflows/${id}`);
    return (await api.call("PUT", `/workflows/${id}`, { revision, draft })).status;
  };
  expect([await save(wide(1002, { description: "Old." })), await save(wide(1003))]).toEqual([
    200, 413,
  ]);
  await api.ok("POST", `/workflows/${id}/publish`);
  expect((await api.start({ id }, {}, { wait: true })).status).toBe("succeeded");
});

it("lets other work in between the items of a long loop", async () => {
  const clock = vi.spyOn(performance, "now");
  const order: unknown[] = [];
  void nextTurn().then(() => order.push("other"));
  for await (const item of givingWay([1, 2])) {
    order.push(item);
    clock.mockReturnValue(performance.now() + 100);
  }
  clock.mockRestore();
  expect(order).toEqual([1, "other", 2]);
});

it("lets a timer that is due run between two passes over a large value", async () => {
  // What follows a read runs in the phase of the event loop in which requests are handled.
  await stat(".");
  const neighbour = vi.fn();
  setTimeout(neighbour, 1);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
  await giveWayAfter(2 * MEGABYTE);
  expect(neighbour).toHaveBeenCalled();
});

it("compiles each pattern of a schema once, apart from the analysis", async () => {
  const field = { type: "string", pattern: "^a+$" };
  const document = line("Codes", [start({ type: "object", properties: { a: field, b: field } })]);
  const compile = vi.spyOn(RE2JS, "compile");
  await prepareSchemas(document);
  const before = compile.mock.calls.length;
  expect(analyze(document, definitions).problems).toEqual([]);
  expect([before, compile.mock.calls.length]).toEqual([1, 1]);
  compile.mockRestore();
});

it("warns of no listeners for many parallel steps, items and calls, and still would of a leak", async () => {
  const warned = vi.spyOn(process, "emitWarning");
  const { opened, open } = gate();
  const service = await startService(() => opened);
  const project = await api.project();
  const list = Array.from({ length: 12 }, (_, index) => `hi ${index}`);
  await project.publish(line("Item", [http("get", service.url)]));
  const calls = list.map((message) => call("uc_item", { message }));
  await project.model(byPurpose({ turn: turns(calls) }));
  const steps = [
    superAgent({ max_capability_calls: 12 }),
    forEach("item", { item_field: "message", concurrency: 12 }),
    ...list.map((_, index) => http(`get${index}`, service.url)),
  ];
  const nodes = [start(fields({ message: "string", list: "array" })), ...steps, end("done")];
  const paths = steps.map(({ id }) => `start > ${id} > end`);
  const wide = await project.publish(graph("Wide", nodes, paths));
  const run = await api.start(wide, { message: "hi", list });
  await expect.poll(() => service.requests.length, PATIENCE).toBe(36);
  open();
  expect((await api.final(run)).status).toBe("succeeded");
  expect(warned).not.toHaveBeenCalled();
  expect(EventEmitter.defaultMaxListeners).toBe(10);
  warned.mockRestore();
});

it("forgets the oldest of many small snapshots", async () => {
  const { id } = await api.project();
  const oldest = await loadSnapshot(await storeSnapshot(id, {}));
  const { rows } = await database().pool.query(
    `INSERT INTO snapshots (id, project_id, document)
     SELECT gen_random_uuid(), $1, '{}' FROM generate_series(1, 2000) RETURNING id`,
    [id],
  );
  expect(await loadSnapshot(oldest.id)).toBe(oldest);
  await loadSnapshots(rows.map((row) => row.id));
  expect(await loadSnapshot(oldest.id)).not.toBe(oldest);
});
