import { afterEach, expect, it } from "vitest";
import { createLog } from "@/lib/platform/settings/create-log";
import { setLog } from "@/lib/platform/settings/log";
import { readProxies } from "@/lib/platform/settings/proxies";
import { readSettings } from "@/lib/platform/settings/read-settings";
import { setSettings, settings } from "@/lib/platform/settings/settings";
import type { Body } from "@/test/api-client";
import { byPurpose, call, humanTask, line, remembers, set } from "@/test/documents";
import { subWorkflow, superAgent, turns } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { gate, startService, type Service } from "@/test/web-service";
import { startTelemetry } from "./telemetry";

const api = useRuntime();
let stop = async (): Promise<void> => {};
afterEach(() => stop());

/** The runtime's own telemetry is off, as the collector's address is not known when it starts. */
async function sendTo(collector: Service, variables = {}): Promise<void> {
  const { traces } = readSettings({
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
    ...variables,
  });
  setSettings({ ...settings(), traces });
  stop = await startTelemetry({ isServer: true });
}

function spansAt({ requests }: Service): Body[] {
  return requests
    .flatMap(({ body }) => JSON.parse(body).resourceSpans[0].scopeSpans[0].spans)
    .map((span) => ({
      ...span,
      ...Object.fromEntries(span.attributes.map(({ key, value }) => [key, plain(value)])),
    }));
}

const plain = (value: Body) => value.arrayValue?.values.map(plain) ?? Object.values(value)[0];

/** Each span's name under those of all above it. */
function pathsOf(spans: Body[]): string[] {
  const byId = new Map(spans.map((span) => [span.spanId, span]));
  const pathOf = ({ name, parentSpanId }: Body): string =>
    parentSpanId ? `${pathOf(byId.get(parentSpanId))} > ${name}` : name;
  return spans.map(pathOf).sort();
}

it("sends a delegation and its follow-up as one trace, without anybody's words", async () => {
  const collector = await startService();
  await sendTo(collector, { OTEL_EXPORTER_OTLP_HEADERS: "x-key=a%20b", OTEL_SERVICE_NAME: "desk" });
  const project = await api.project();
  await project.publish(line("Order", [set("order", { note: "PRIVATE result" })]));
  const unreadable = { message: "PRIVATE \u0000 \ud800 \\u0000" };
  await project.model(
    byPurpose({
      turn: turns([call("uc_order", unreadable), call("uc_PRIVATE")], { text: "PRIVATE answer" }),
      memory: remembers(),
    }),
  );
  const door = await project.publish(line("Door", [superAgent()]));
  const run = await api.run(door, { message: "PRIVATE question" }, { user_id: "PRIVATE" });
  await expect
    .poll(() => spansAt(collector).map(({ name }) => name), { timeout: 30_000 })
    .toContain("memory_pass");
  await stop();

  const spans = spansAt(collector);
  const agent = "invoke_workflow Door > invoke_agent agent";
  const child = `${agent} > execute_tool uc_order > invoke_workflow Order`;
  expect(pathsOf(spans)).toEqual([
    "invoke_workflow Door",
    "invoke_workflow Door > end end",
    agent,
    ...Array(3).fill(`${agent} > chat scripted`),
    `${agent} > execute_tool uc_order`,
    child,
    `${child} > end end`,
    `${child} > set order`,
    `${child} > start start`,
    `${agent} > execute_tool unknown`,
    `${agent} > memory`,
    `${agent} > memory_pass`,
    "invoke_workflow Door > start start",
  ]);
  expect(new Set(spans.map(({ traceId }) => traceId))).toEqual(
    new Set([run.id.replaceAll("-", "")]),
  );
  const chats = spans.filter((span) => span["gen_ai.operation.name"] === "chat");
  const reasons = chats.flatMap((span) => span["gen_ai.response.finish_reasons"]);
  expect(reasons.sort()).toEqual(["stop", "stop", "tool_calls"]);
  expect(chats[0]).toMatchObject({ kind: 3, "gen_ai.provider.name": "openai" });
  const tokens = chats.reduce((sum, span) => sum + span["gen_ai.usage.input_tokens"], 0);
  expect(tokens).toBe(30);
  expect(spans.find(({ name }) => name === "execute_tool unknown").status.code).toBe(2);
  expect(collector.requests.map(({ body }) => body).join()).not.toContain("PRIVATE");
  expect(collector.requests[0]).toMatchObject({
    url: "/v1/traces",
    headers: { "x-key": "a b" },
    body: expect.stringContaining('"service.name","value":{"stringValue":"desk"}'),
  });
});

it("sends a run that waited, and one cancelled with its parent, only once they end", async () => {
  const collector = await startService();
  await sendTo(collector);
  const project = await api.project();
  const asks = await project.publish(line("Asks", [humanTask("ask")]));
  const top = line("Top", [subWorkflow(asks.id, { input: { message: "hi" } })]);
  const run = await project.run(top);
  expect([run.status, run.error]).toEqual(["waiting", null]);
  expect(collector.requests).toEqual([]);
  await api.ok("POST", `/executions/${run.id}/cancel`);
  await stop();
  const cancelled = spansAt(collector).filter((span) => span["switchboard.status"] === "cancelled");
  expect(pathsOf(cancelled)).toHaveLength(4);
  expect(pathsOf(cancelled).at(-1)).toMatch(/Top > .* > invoke_workflow Asks > human_task ask$/);
});

it("sends a long run in pieces, with each span once", async () => {
  const collector = await startService();
  await sendTo(collector);
  const steps = Array.from({ length: 600 }, (_, index) => set(`s${index}`));
  await (await api.project()).run(line("Long", steps));
  await expect.poll(() => collector.requests.length, { timeout: 30_000 }).toBe(2);
  const ids = spansAt(collector).map(({ spanId }) => spanId);
  expect([ids.length, new Set(ids).size]).toEqual([603, 603]);
});

it("ends runs while the collector stalls, and warns once when it then refuses them", async () => {
  const lines: Body[] = [];
  setLog(createLog("warn", { write: (text) => lines.push(JSON.parse(text)) }));
  const answer = gate();
  const collector = await startService(() => answer.opened.then(() => ({ status: 400 })));
  await sendTo(collector, { OTEL_EXPORTER_OTLP_PROTOCOL: "" });
  const workflow = await (await api.project()).publish(line("Plain"));
  const first = await api.run(workflow);
  await expect.poll(() => collector.requests.length, { timeout: 30_000 }).toBe(1);
  expect((await api.run(workflow)).status).toBe("succeeded");
  answer.open();
  await expect.poll(() => collector.requests.length, { timeout: 30_000 }).toBe(2);
  await stop();
  expect(lines).toMatchObject([{ msg: "Could not send traces: Bad Request", dropped_runs: 1 }]);
  const [request] = collector.requests;
  expect(request?.headers["content-type"]).toBe("application/x-protobuf");
  expect(request?.bytes.toString("hex")).toContain(first.id.replaceAll("-", ""));
});

it("reaches the collector through the proxy", async ({ onTestFinished }) => {
  const [collector, proxy] = [await startService(), await startService()];
  const before = settings();
  setSettings({ ...before, proxies: readProxies({ HTTP_PROXY: proxy.url }) });
  onTestFinished(() => setSettings(before));
  await sendTo(collector);
  await (await api.project()).run(line("Plain"));
  await expect.poll(proxy.paths, { timeout: 30_000 }).toContain(`${collector.url}/v1/traces`);
  expect(collector.requests).toEqual([]);
});
