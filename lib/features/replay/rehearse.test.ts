import { randomUUID } from "node:crypto";
import { afterEach, expect, it } from "vitest";
import { loadOffer } from "@/lib/ai/capabilities/candidates";
import type { TestRehearsal } from "@/lib/core/rehearsal";
import { engine } from "@/lib/engine/handle";
import { judge } from "@/lib/features/testing/judge";
import { readRunTree } from "@/lib/features/testing/run-tree";
import { prisma } from "@/lib/platform/db/client";
import { exchange } from "@/lib/platform/egress/exchange";
import { loadSnapshot } from "@/lib/projects/snapshots";
import { stepOf, type Project } from "@/test/api-client";
import {
  agent,
  call,
  end,
  fields,
  forEach,
  graph,
  http,
  humanTask,
  line,
  start,
  subWorkflow,
  superAgent,
  turns,
} from "@/test/documents";
import { closeMcpServers, startMcpServer } from "@/test/mcp-server";
import { useRuntime } from "@/test/runtime";
import { startService } from "@/test/web-service";

const api = useRuntime();
afterEach(closeMcpServers);

const TEST: TestRehearsal = { kind: "test", name: "A test", calls: {} };
const stub = (output: string) => ({ output, branch: null });
const input = { message: "hi" };

async function rehearse(project: Project, document: object, stubs = {}, given: object = input) {
  const workflow = await project.publish(document);
  const { snapshotId } = await prisma().version.findFirstOrThrow({
    where: { workflowId: workflow.id },
  });
  const { name, links } = await loadSnapshot(snapshotId);
  const id = randomUUID();
  await engine().start({
    id,
    projectId: project.id,
    pin: { workflow_id: workflow.id, workflow_name: name, version: 1, snapshot_id: snapshotId },
    links: (await loadOffer(project.id)).pinLinks(links),
    trigger: "test",
    user: null,
    input: given,
    fileIds: [],
    attachments: [],
    requestHash: null,
    rehearsal: { ...TEST, ...stubs },
  });
  const going = () => prisma().execution.findFirst({ where: { rootId: id, finishedAt: null } });
  for (let run = await going(); run; run = await going()) await api.final(run);
  const refused = judge({}, await readRunTree(id), { idOf: () => undefined, slugOf: String })
    .map(({ message }) => message)
    .sort();
  return { ...(await api.execution({ id })), refused };
}

it("lets a test read, and refuses its writes in children that are retried, handled or left alone", async () => {
  const service = await startService();
  const project = await api.project();
  const write = (name: string) =>
    project.publish(
      line(name, [http("read", service.url), http("file", service.url, { method: "PUT" })]),
    );
  const [waited, alone] = [await write("Waited"), await write("Alone")];
  const nodes = [
    { ...subWorkflow(waited.id, { input }), retry: { attempts: 3, backoff_seconds: 0 } },
    { ...subWorkflow(alone.id, { input, wait: false }), id: "alone" },
  ];
  const run = await rehearse(
    project,
    graph("Top", [start(), ...nodes, end()], ["start > sub:error > alone > end"]),
  );
  expect(run.status).toBe("succeeded");
  expect(run.refused).toEqual([
    expect.stringMatching(/^In "Alone": "file"/),
    expect.stringMatching(/^In "Waited": "file".*PUT.*by its slug/),
  ]);
  expect(service.requests.map(({ method }) => method)).toEqual(["GET", "GET"]);
});

it("asks nobody in a test, and needs no approval for a stubbed call", async () => {
  const project = await api.project();
  const [pay, refund] = [await project.publish(line("Pay")), await project.publish(line("Refund"))];
  await project.model(turns([call("uc_pay"), call("uc_refund")]));
  const nodes = [
    start(),
    superAgent({ approval_capability_ids: [pay.id, refund.id] }),
    humanTask("ask"),
    end(),
  ];
  const document = graph("Door", nodes, ["start > agent > ask:approved > end"]);
  const run = await rehearse(project, document, { calls: { [pay.id]: stub("paid") } });
  expect(await api.spans(run, "agent", "call")).toMatchObject([
    { source: "stubbed", child_id: null, data: { arguments: input, output: "paid" } },
    { status: "refused", data: { error: { code: "not_stubbed" } } },
  ]);
  expect(run).toMatchObject({
    children: [],
    refused: [expect.stringContaining('"ask"'), expect.stringContaining("uc_refund")],
  });
  expect(await prisma().task.count({ where: { projectId: project.id } })).toBe(0);
});

it("records each stubbed call of a For Each with its arguments", async () => {
  const project = await api.project();
  const item = await project.publish(line("Item", [start(fields({ n: "number" }))]));
  const document = line("All", [start(fields({ list: "array" })), forEach(item.id)]);
  const run = await rehearse(
    project,
    document,
    { calls: { [item.id]: stub("ok") } },
    { list: [1, 2] },
  );
  expect(run).toMatchObject({ children: [], output: { results: ["ok", "ok"] } });
  const spans = await api.spans(run, "each", "call");
  expect(spans.map(({ data }) => data.arguments)).toEqual([{ n: 1 }, { n: 2 }]);
});

it("calls no MCP tool in a test", async () => {
  const server = await startMcpServer({ find: {}, file: {} });
  const project = await api.project();
  const model = await project.model(turns([call("mcp_find", {}), call("mcp_file", {})]));
  const node = { id: "mcp", type: "mcp_tool", config: { url: server.url, tool: "file" } };
  const document = line("Both", [agent({ mcp_servers: [{ url: server.url }] }), node]);
  const run = await rehearse(project, document, { tools: { mcp_find: stub("FOUND") } });
  expect(model.requests[1].toolResults[0]).toContain("FOUND");
  expect(run.refused).toMatchObject([
    expect.stringContaining('"mcp_file"'),
    expect.stringContaining('"mcp" would'),
  ]);
  expect(stepOf(run, "mcp").error.code).toBe("not_stubbed");
  expect(server.calls).toEqual([]);
});

it("stops a write at the way out, if no node has", async () => {
  const { url, requests } = await startService();
  const request = {
    projectId: "",
    credential: null,
    url,
    method: "POST",
    maxBytes: 100,
    signal: new AbortController().signal,
  };
  await expect(exchange({ ...request, rehearsal: TEST })).rejects.toMatchObject({
    code: "not_stubbed",
  });
  const replay = { kind: "replay", live: false };
  await expect(exchange({ ...request, rehearsal: replay })).rejects.toMatchObject({
    code: "not_recorded",
  });
  expect(requests).toEqual([]);
});
