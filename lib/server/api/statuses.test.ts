import { expect, it, vi } from "vitest";
import { database } from "@/lib/platform/db/client";
import { line } from "@/test/documents";
import { TEST_ADMIN_KEY } from "@/test/keys";
import { useRuntime } from "@/test/runtime";
import { gate, NEVER, startService } from "@/test/web-service";

const api = useRuntime();
const headers = { authorization: `Bearer ${TEST_ADMIN_KEY}` };

it("answers a wrong method with those that the address takes", async () => {
  const response = await api.send("/api/v1/workflows/any", { method: "POST", headers });
  expect([response.status, response.headers.get("allow")]).toEqual([405, "GET, PUT, DELETE"]);
  expect((await api.call("POST", "/nothing")).status).toBe(404);
});

it("says when to try again while the database is away", async () => {
  const fault = Object.assign(new Error("refused"), { code: "ECONNREFUSED" });
  const query = vi.spyOn(database().pool, "query").mockRejectedValueOnce(fault);
  const response = await api.send("/api/health", {});
  query.mockRestore();
  expect([response.status, response.headers.get("retry-after")]).toEqual([503, "5"]);
});

it("calls a body that breaks off malformed", async () => {
  const body = new ReadableStream({ pull: (controller) => controller.error(new Error("reset")) });
  const init = { method: "POST", headers, body, duplex: "half" };
  expect((await api.send("/api/v1/projects", init)).status).toBe(400);
});

it.each([
  ["executions", { input: { message: "hi" } }],
  ["messages", { message: "hi" }],
])(
  "stops waiting at /%s when the caller hangs up, and the run goes on",
  async (route, request) => {
    const called = gate();
    const service = await startService(() => (called.open(), NEVER));
    const call = { id: "call", type: "http", config: { url: service.url } };
    const workflow = await (await api.project()).publish(line("Slow", [call]));
    const caller = new AbortController();
    const body = JSON.stringify({ ...request, wait: true });
    const init = { method: "POST", headers, body, signal: caller.signal };
    const reply = api.send(`/api/v1/workflows/${workflow.id}/${route}`, init);
    await called.opened;
    caller.abort();
    const { execution_id, id = execution_id } = await (await reply).json();
    expect((await api.execution({ id })).status).toBe("running");
    await api.ok("POST", `/executions/${id}/cancel`);
  },
  20_000,
);
