import { afterEach, describe, expect, it } from "vitest";
import { takeRecorded } from "@/lib/engine/records/take-recorded";
import { prisma } from "@/lib/platform/db/client";
import { stepOf, type Body } from "@/test/api-client";
import {
  agent,
  call,
  condition,
  end,
  fields,
  forEach,
  graph,
  http,
  humanTask,
  line,
  remembers,
  set,
  start,
  subWorkflow,
  superAgent,
  turns,
} from "@/test/documents";
import { closeMcpServers, startMcpServer } from "@/test/mcp-server";
import { memoryDoor } from "@/test/memory";
import { useRuntime } from "@/test/runtime";
import { samplePdf } from "@/test/sample-files";
import { startService } from "@/test/web-service";
import { listCalls } from "./list-calls";

const api = useRuntime();
afterEach(closeMcpServers);

const tryReplay = (run: Body, body = {}) => api.call("POST", `/executions/${run.id}/replay`, body);
const replay = async (run: Body, body = {}) =>
  api.execution(await api.ok("POST", `/executions/${run.id}/replay`, { wait: true, ...body }));
const from = (run: Body, nodeId: string) => ({ from_step_id: stepOf(run, nodeId).id });
const sources = (run: Body) =>
  Object.fromEntries(run.steps.map((step: Body) => [step.node_id, step.source]));

/** A help desk that numbers the tickets that it is sent. */
async function desk() {
  let filed = 0;
  const service = await startService(({ method, url }) => {
    if (url === "/down") return { status: 503 };
    return { body: method === "POST" ? { ticket: ++filed } : { read: url } };
  });
  const file = (id = "file", body: unknown = { text: "{{ input.message }}" }, path = "/tickets") =>
    http(id, service.url + path, { method: "POST", body });
  return { ...service, file, filed: () => filed, project: await api.project() };
}

describe("a replay", () => {
  it("files no second ticket, and leaves the first run as it was", async () => {
    const { project, file, filed } = await desk();
    const run = await project.run(
      line("File", [file(), end("{{ file.body }}")]),
      { message: "a\0b" },
      { user_id: "ann" },
    );
    const again = await replay(run);
    expect(again).toMatchObject({
      trigger: "replay",
      replay_of: run.id,
      user_id: "ann",
      version: 1,
      output: { ticket: 1 },
    });
    expect(sources(again)).toEqual({ start: null, file: "recorded", end: null });
    const partial = await replay(again, from(again, "end"));
    expect((await replay(partial)).output).toEqual({ ticket: 1 });
    expect(filed()).toBe(1);
    expect(await api.execution(run)).toEqual(run);

    const live = await replay(run, { live: true });
    expect(live.output).toEqual({ ticket: 2 });
    expect((await replay(live)).output).toEqual({ ticket: 2 });
    expect((await api.ok("GET", `/executions/${run.id}/replays`)).data).toMatchObject([
      { id: live.id, live: true, draft: false, from_node_id: null },
      { id: again.id, live: false },
    ]);
    expect((await api.ok("GET", `/executions/${again.id}/replays`)).data).toMatchObject([
      { from_node_id: "end" },
    ]);
  });

  it("refuses a write with other arguments, and makes a new read", async () => {
    const { project, file, filed, url } = await desk();
    const workflow = await project.publish(line("File", [http("read", `${url}/a`), file()]));
    const run = await api.run(workflow);
    const changed = {
      ...file("file", { text: "other" }),
      retry: { attempts: 3, backoff_seconds: 0 },
    };
    await api.save(workflow, line("File", [http("read", `${url}/b`), changed]));
    const again = await replay(run, { draft: true });
    expect(again).toMatchObject({
      version: null,
      error: { code: "not_recorded", node_id: "file" },
    });
    expect(stepOf(again, "read")).toMatchObject({ source: null, output: { body: { read: "/b" } } });
    expect(stepOf(again, "file").spans).toEqual([]);
    expect(filed()).toBe(1);
  });

  it("gives equal calls in children their own results, on the versions that were pinned", async () => {
    const { project, file, filed } = await desk();
    const item = await project.publish(
      line("Item", [
        start(fields({ n: "number" })),
        file("file", { n: "{{ input.n }}" }),
        end("{{ file.body.ticket }}"),
      ]),
    );
    const first = subWorkflow(item.id, { input: { n: 7 } });
    const each = forEach(item.id, { concurrency: 1 });
    const document = line("All", [
      start(fields({ list: "array" })),
      first,
      each,
      end("{{ each.results }}"),
    ]);
    const run = await project.run(document, { list: [7, 7, 8] });
    await api.republish(item, line("Item", [start(fields({ n: "number" })), file("file", "new")]));
    expect(run.output).toEqual([2, 3, 4]);
    expect((await replay(run)).output).toEqual([2, 3, 4]);
    expect((await replay(run, from(run, "each"))).output).toEqual([2, 3, 4]);
    expect((await replay(run, { draft: true })).error.code).toBe("not_recorded");
    expect((await replay(run.children[0])).output).toBe(1);
    expect(filed()).toBe(4);
  });

  it("gives a call that is looked up again, as after a crash, the result that it had", async () => {
    const { project, file } = await desk();
    const item = await project.publish(
      line("Item", [start(fields({ n: "number" })), file("file", {})]),
    );
    const document = line("All", [
      start(fields({ list: "array" })),
      forEach(item.id, { concurrency: 1 }),
    ]);
    const run = await project.run(document, { list: [1, 2] });
    await listCalls("replay", run.id, new Set(), undefined);
    const row = await prisma().recordedCall.findFirstOrThrow({ where: { replayId: "replay" } });
    const tickets = [];
    for (const taker of ["a", "a", "b", "a", "c"])
      tickets.push((await takeRecorded({ ...row, taker }, run.id)).output.body.ticket);
    expect(tickets).toEqual([1, 1, 2, 1, 2]);
  });

  it("gives MCP tools their recorded results, in a node and in an Agent", async () => {
    const server = await startMcpServer({ file: {} });
    const project = await api.project();
    let calls = [call("mcp_file", { a: 1, b: 2 })];
    const model = await project.model((request) => turns(calls)(request));
    const node = { id: "mcp", type: "mcp_tool", config: { url: server.url, tool: "file" } };
    const run = await project.run(
      line("Both", [node, agent({ mcp_servers: [{ url: server.url }] })]),
    );
    calls = [call("mcp_file", { b: 2, a: 1 }), call("mcp_file", { a: 3 })];
    const again = await replay(run);
    expect(stepOf(again, "mcp")).toMatchObject({
      source: "recorded",
      output: stepOf(run, "mcp").output,
    });
    expect(await api.spans(again, "agent", "mcp")).toMatchObject([
      { status: "succeeded", source: "recorded" },
      { status: "refused", data: { error: { code: "not_recorded" } } },
    ]);
    expect(model.requests[3].toolResults[0]).toBe(model.requests[1].toolResults[0]);
    expect(again.warnings).toMatchObject([{ code: "not_recorded" }]);
    expect(server.calls).toHaveLength(2);
  });

  it("finds the calls of a run that the first release recorded, with no fingerprints", async () => {
    const { project, file, filed } = await desk();
    const server = await startMcpServer({ file: {} });
    await project.model(turns([call("mcp_file", { a: 1 })]));
    const node = { id: "mcp", type: "mcp_tool", config: { url: server.url, tool: "file" } };
    const run = await project.run(
      line("Old", [file(), node, agent({ mcp_servers: [{ url: server.url }] })]),
    );
    const where = { executionId: run.id, fingerprint: { not: null } };
    const data = { fingerprint: null };
    expect(await prisma().step.updateMany({ where, data })).toEqual({ count: 2 });
    expect(await prisma().span.updateMany({ where, data })).toEqual({ count: 1 });

    const again = await replay(run);
    expect(sources(again)).toMatchObject({ file: "recorded", mcp: "recorded" });
    expect(await api.spans(again, "agent", "mcp")).toMatchObject([{ source: "recorded" }]);
    expect([filed(), server.calls.length]).toEqual([1, 2]);
  });

  it("may use a file that a recorded call downloaded in a child", async () => {
    const headers = { "content-type": "application/pdf" };
    const service = await startService(async () => ({ headers, body: await samplePdf("Total") }));
    const project = await api.project();
    const read = { id: "read", type: "extract", config: { source: "get.body" } };
    const child = await project.publish(line("Get", [http("get", service.url), read]));
    const run = await project.run(
      line("Outer", [subWorkflow(child.id, { input: { message: "hi" } })]),
    );
    expect(await replay(run)).toMatchObject({ status: "succeeded", output: run.output });
    expect(service.requests).toHaveLength(1);
  });

  it("asks a person again, and waits for a run to end", async () => {
    const project = await api.project();
    const document = graph(
      "Ask",
      [start(), humanTask("ask"), end()],
      ["start > ask:approved > end"],
    );
    const run = await api.start(await project.publish(document), undefined, { wait: true });
    expect(await tryReplay(run)).toMatchObject({ status: 409 });
    await api.answer((await project.tasks())[0]);
    const again = await replay(await api.final(run));
    expect(again.status).toBe("waiting");
    await api.answer((await project.tasks())[0]);
    expect((await api.final(again)).status).toBe("succeeded");
  });

  it("sees the turns before its own and reads memory, but adds to neither", async () => {
    const provider = await startService(() => ({ body: { context: "Hello" } }));
    const config = { memory_mode: "both", context_provider: { url: provider.url } };
    const { ask, scripts, memory, lastPrompt, settled } = await memoryDoor(api, config);
    scripts.memory = remembers(["preference", "Likes tea."]);
    const turn = (message: string) => ask(message, { user_id: "ann", conversation_id: "c" });
    await turn("I like tea. FIRST");
    const run = await turn("SECOND");
    await turn("THIRD");
    const before = await memory();
    scripts.memory = remembers(["preference", "Likes coffee."]);
    const again = await settled(await replay(await replay(run, { live: true })));
    expect(again).toMatchObject({ status: "succeeded", conversation_id: null, warnings: [] });
    expect(lastPrompt("turn")).toMatch(/Likes tea[^]*FIRST\nDone.\nSECOND$/);
    expect(await memory()).toEqual(before);
    expect(provider.paths().slice(6)).toEqual(["/context", "/context"]);
  });
});

describe("a replay from a step", () => {
  const flow = (file: Body, values = { n: 1 }, output = "old", side = { s: 1 }) =>
    graph(
      "Flow",
      [
        start(),
        set("first", values),
        condition("if", "first.n", "exists"),
        file,
        set("side", side),
        set("last", { output }),
        end(["{{ last.output }}", "{{ side.s }}", "{{ file.error.code }}"]),
      ],
      ["start > first > if:yes > file:error > last > end", "start > side > end"],
    );

  it("reuses outputs, branches and failures, and runs the rest on the draft", async () => {
    const { project, file, requests } = await desk();
    const down = file("file", {}, "/down");
    const workflow = await project.publish(flow(down));
    const run = await api.run(workflow);
    expect(stepOf(await replay(run), "file")).toMatchObject({
      source: "recorded",
      error: stepOf(run, "file").error,
    });

    await api.save(workflow, flow(down, { n: 1 }, "new"));
    const again = await replay(run, { ...from(run, "last"), draft: true, live: true });
    expect(again.output).toEqual(["new", 1, "http_error"]);
    const reused = {
      start: "reused",
      first: "reused",
      if: "reused",
      file: "reused",
      side: "reused",
    };
    expect(sources(again)).toEqual({ ...reused, last: null, end: null });
    const { status, input, error } = stepOf(run, "file");
    expect(stepOf(again, "file")).toMatchObject({ status, input, error, stubbed: false });
    expect(requests).toHaveLength(1);

    await api.save(workflow, flow(down, { n: 1 }, "new", { s: 2 }));
    expect((await replay(run, { ...from(run, "last"), draft: true })).output[1]).toBe(2);
    await api.save(workflow, flow(down, { n: 2 }));
    expect(await tryReplay(run, { ...from(run, "last"), draft: true })).toMatchObject({
      status: 422,
      body: { error: { code: "upstream_changed", problems: [{ node_id: "first" }] } },
    });
  });

  it("takes no step of another run, and no input that the draft refuses", async () => {
    const project = await api.project();
    await project.model(turns());
    const workflow = await project.publish(line("Door", [superAgent(), set("last")]));
    const [run, other] = [await api.run(workflow), await api.run(workflow)];
    expect((await tryReplay(run, from(other, "last"))).body.error.code).toBe("invalid_step");
    expect(sources(await replay(run, { ...from(run, "last"), draft: true })).agent).toBe("reused");
    await api.save(workflow, line("Door", [start(fields({ city: "string" }))]));
    expect((await tryReplay(run, { draft: true })).body.error.code).toBe("invalid_input");
  });
});
