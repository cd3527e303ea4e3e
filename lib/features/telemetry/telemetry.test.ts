import { expect, it, vi } from "vitest";
import { database } from "@/lib/platform/db/client";
import { createLog } from "@/lib/platform/settings/create-log";
import { log, setLog } from "@/lib/platform/settings/log";
import { readSettings } from "@/lib/platform/settings/read-settings";
import type { Body } from "@/test/api-client";
import { http, line } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { startService } from "@/test/web-service";
import { Backlog, MOST_WAITING } from "./backlog";

// Every test here runs without an endpoint, and would fail if this were loaded.
vi.mock("./traces", () => {
  throw new Error("OpenTelemetry was loaded.");
});

const api = useRuntime();
const ENDPOINT = { OTEL_EXPORTER_OTLP_ENDPOINT: "http://127.0.0.1:4318/otlp/" };

function capture(level: string): Body[] {
  const lines: Body[] = [];
  setLog(createLog(level, { write: (text) => lines.push(JSON.parse(text)) }));
  return lines;
}

it("warns of a failed run by its ids and code, and logs one that succeeds only at info", async () => {
  const lines = capture("warn");
  const service = await startService(() => ({ status: 400, body: "PRIVATE" }));
  const project = await api.project();
  const plain = await project.publish(line("Plain"));
  await api.run(plain);
  const failed = await project.run(line("Fails", [http("get", service.url)]));
  await expect
    .poll(() => lines, { timeout: 30_000 })
    .toEqual([
      {
        level: "warn",
        time: expect.any(String),
        msg: "A run ended",
        execution_id: failed.id,
        root_id: failed.id,
        project_id: project.id,
        workflow_id: failed.workflow_id,
        trigger: "api",
        status: "failed",
        duration_ms: Date.parse(failed.finished_at) - Date.parse(failed.started_at),
        error_code: failed.error.code,
      },
    ]);
  const all = capture("info");
  const { id } = await api.run(plain);
  await expect
    .poll(() => all, { timeout: 30_000 })
    .toMatchObject([{ level: "info", execution_id: id, status: "succeeded" }]);
});

it("names the route and the run of a request that fails unexpectedly", async () => {
  const { id } = await (await api.project()).run(line("Plain"));
  const lines = capture("error");
  await database().pool.query("ALTER TABLE steps RENAME TO hidden");
  await api.call("GET", `/executions/${id}`).catch(() => {});
  await database().pool.query("ALTER TABLE hidden RENAME TO steps");
  expect(lines).toMatchObject([{ route: "/api/v1/executions/:id", execution_id: id }]);
});

it("keeps an error's data out of the log, and writes text on a terminal", () => {
  const lines = capture("error");
  log().error({ err: Object.assign(new Error("No"), { code: "23502", detail: "PRIVATE" }) }, "Oh");
  expect(Object.keys(lines[0].err)).toEqual(["type", "message", "code", "stack"]);
  const write = vi.fn();
  createLog("warn", { write, isTTY: true }).warn({ execution_id: "a" }, "Oh\u001b");
  expect(write.mock.calls).toEqual([[expect.stringMatching(/Z WARN Oh {2}execution_id="a"\n$/)]]);
});

it("drops what does not fit in a backlog, and says so once", async () => {
  const lines = capture("warn");
  const handled: number[] = [];
  const backlog = new Backlog<number>("count", async (batch) => void handled.push(...batch));
  for (let item = 0; item < MOST_WAITING + 5; item++) backlog.add(item);
  await backlog.flush();
  expect(handled).toHaveLength(MOST_WAITING);
  expect(lines).toMatchObject([{ msg: "Could not count: too many runs are waiting." }]);
});

it("reads the standard variables, the traces' own first", () => {
  expect(readSettings(ENDPOINT).traces).toEqual({
    url: "http://127.0.0.1:4318/otlp/v1/traces",
    protocol: "http/protobuf",
    headers: {},
    resource: { "service.name": "switchboard" },
  });
  const own = {
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: "http://127.0.0.1:1/in/",
    OTEL_EXPORTER_OTLP_TRACES_HEADERS: "Authorization=Basic YQ==, b=%2C",
    OTEL_EXPORTER_OTLP_HEADERS: "c=d",
  };
  const { url, headers } = readSettings({ ...ENDPOINT, ...own }).traces!;
  expect(url).toBe("http://127.0.0.1:1/in/");
  expect(headers).toEqual({ Authorization: "Basic YQ==", b: "," });
  expect(readSettings({ OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" }).traces).toBeNull();
  expect(readSettings({ ...ENDPOINT, OTEL_SDK_DISABLED: "true" }).traces).toBeNull();
  expect(readSettings({ ...ENDPOINT, OTEL_TRACES_EXPORTER: "none" }).traces).toBeNull();
});

it.each([
  ["OTEL_EXPORTER_OTLP_ENDPOINT", "PRIVATE:4318"],
  ["OTEL_EXPORTER_OTLP_PROTOCOL", "grpc"],
  ["OTEL_EXPORTER_OTLP_HEADERS", "Bearer PRIVATE"],
  ["OTEL_EXPORTER_OTLP_HEADERS", "key=PRIVATE%0A"],
  ["OTEL_RESOURCE_ATTRIBUTES", "share=5%"],
])("refuses %s=%s by name", (name, value) => {
  const read = () => readSettings({ ...ENDPOINT, [name]: value });
  expect(read).toThrow(new RegExp(`^${name} must be (?!.*PRIVATE)`));
});
