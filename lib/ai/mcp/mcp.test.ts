import { EmptyResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { afterEach, describe, expect, it } from "vitest";
import { unfence } from "@/lib/core/fence";
import { MEGABYTE } from "@/lib/core/limits";
import { setSettings, settings } from "@/lib/platform/settings/settings";
import { agent, call, line, start, turns } from "@/test/documents";
import { closeMcpServers, says, startMcpServer } from "@/test/mcp-server";
import { useRuntime } from "@/test/runtime";
import { samplePng } from "@/test/sample-files";
import { gate, NEVER, startService } from "@/test/web-service";
import { browseTools } from "./browse";

const api = useRuntime();
afterEach(closeMcpServers);

const TOKEN = "token-0123456789-abcdef";
const NUMBERS = {
  type: "object",
  required: ["a", "b"],
  properties: { a: { type: "number" }, b: { type: "number" }, note: { type: "string" } },
};
const add = {
  inputSchema: NUMBERS,
  run: ({ a, b }) => ({ ...says(`{ "sum": ${a + b} }`), structuredContent: { sum: a + b } }),
};
const broken = { run: () => ({ ...says("Out of stock."), isError: true }) };

const node = (url, tool, more = {}) => ({
  id: "mcp",
  type: "mcp_tool",
  config: { url, tool, ...more },
});
const runNode = async (url, tool, more = {}) =>
  (await api.project()).run(line("Call", [node(url, tool, more)]));
const methods = (server) => server.requests.map(({ what }) => what);

async function projectWithToken(origin) {
  const project = await api.project();
  const credential = { name: "key", type: "bearer", token: TOKEN, origins: [origin] };
  await api.ok("POST", `/projects/${project.id}/credentials`, credential);
  return project;
}

describe("the MCP Tool node", () => {
  it.each([{}, { json: true }, { stateless: true }, { stateless: true, json: true }])(
    "calls a tool on the last page of a server with %j, and makes no other request",
    async (options) => {
      const server = await startMcpServer({ other: {}, add }, { ...options, pageSize: 1 });
      const project = await api.project();
      const given = { a: "{{ input.a }}", b: 3, note: "{{ input.note }}" };
      const document = line("Add", [
        start({ ...NUMBERS, required: [] }),
        node(server.url, "add", { arguments: given }),
      ]);
      const { output } = await project.run(document, { a: 2 });
      expect(output).toEqual({
        ...says('{ "sum": 5 }'),
        text: '{ "sum": 5 }',
        structuredContent: { sum: 5 },
        files: [],
      });
      expect(server.calls).toMatchObject([{ arguments: { a: 2, b: 3 } }]);
      const ending = "stateless" in options ? [] : ["DELETE"];
      expect(methods(server)).toEqual([
        "server/discover",
        "initialize",
        "notifications/initialized",
        "tools/list",
        "tools/list",
        "tools/call",
        ...ending,
      ]);
      expect(server.sessions.size).toBe(0);
    },
  );

  it("stores images and blobs as files", async () => {
    const content = [
      { type: "image", mimeType: "image/png", data: Buffer.from(samplePng()).toString("base64") },
      { type: "resource", resource: { uri: "file:///my%20notes.txt", blob: btoa("Hello") } },
    ];
    const { output } = await runNode(
      (await startMcpServer({ draw: { run: () => ({ content }) } })).url,
      "draw",
    );
    expect(output.files).toMatchObject([
      { name: "draw-1.png", media_type: "image/png" },
      { name: "my notes.txt", size: 5 },
    ]);
    expect(output.content).toEqual([
      { type: "image", mimeType: "image/png", file: output.files[0] },
      { type: "resource", resource: { uri: "file:///my%20notes.txt" }, file: output.files[1] },
    ]);
  });

  it("answers a ping in mid-call, and resumes a stream that the server ended", async () => {
    const run = async (_given, extra) => {
      await extra.sendRequest({ method: "ping" }, EmptyResultSchema);
      // The store orders events by the millisecond in their ids.
      await new Promise((resolve) => setTimeout(resolve, 2));
      extra.closeSSEStream();
      return "Late.";
    };
    const server = await startMcpServer({ slow: { run } }, { resumable: true });
    expect((await runNode(server.url, "slow")).output.text).toBe("Late.");
    expect(methods(server)).toContain("GET");
  });

  it.each([
    ["broken", {}, "mcp_tool_error", 'The tool "broken" failed: Out of stock.'],
    ["missing", {}, "unknown_tool", "It has: add, broken, throws, huge."],
    ["add", { a: "two" }, "invalid_arguments", "b is required. a must be a number."],
    ["throws", {}, "mcp_error", "error -32603: No disk."],
    ["huge", {}, "response_too_large", "larger than 10 MB"],
  ])("fails for the tool %s, and closes the session", async (tool, given, code, message) => {
    const throws = { run: () => Promise.reject(new Error("No disk.")) };
    const server = await startMcpServer({
      add,
      broken,
      throws,
      huge: { run: () => "x".repeat(11 * MEGABYTE) },
    });
    const { error } = await runNode(server.url, tool, { arguments: given });
    expect(error).toMatchObject({ code, message: expect.stringContaining(message) });
    expect(server.sessions.size).toBe(0);
  });

  it("names what is wrong with a server, and looks for no authorisation server", async () => {
    const server = await startMcpServer({});
    const down = await startMcpServer({});
    const service = await startService(({ url }) => {
      const challenge = { "www-authenticate": `Bearer resource_metadata="${service.url}/meta"` };
      if (url === "/locked") return { status: 401, headers: challenge };
      if (url === "/page") return { headers: { "content-type": "text/html" }, body: "<p>Hi" };
      if (url === "/cut")
        return { headers: { "content-type": "text/event-stream" }, body: ": hi\n\n" };
      if (url === "/silent") return NEVER;
    });
    await down.close();
    for (const [url, message] of [
      [down.url, "the connection was refused"],
      [`${server.origin}/sse`, "old HTTP+SSE transport"],
      [`${server.origin}/else`, "does not answer as an MCP server: it answered 404"],
      [`${service.url}/page`, "it sent text/html"],
      [`${service.url}/json`, "no JSON-RPC answer"],
      [`${service.url}/cut`, "without an answer"],
      [`${service.url}/locked`, "Choose a credential"],
    ])
      expect((await runNode(url, "add")).error.message).toContain(message);
    expect(service.paths().join("")).toBe("/page/page/json/json/cut/cut/locked");
    const late = await runNode(`${service.url}/silent`, "add", { timeout_seconds: 0.05 });
    expect(late.error.code).toBe("mcp_timeout");
  });

  it("tells the server when its run is cancelled", async () => {
    const [began, stopped] = [gate(), gate()];
    const run = (_given, { signal }) => (
      signal.addEventListener("abort", stopped.open),
      began.open(),
      NEVER
    );
    const server = await startMcpServer({ wait: { run } });
    const project = await api.project();
    const started = await api.start(
      await project.publish(line("Wait", [node(server.url, "wait")])),
    );
    await began.opened;
    await api.ok("POST", `/executions/${started.id}/cancel`);
    await stopped.opened;
    await expect.poll(() => server.sessions.size).toBe(0);
  });

  it.each([{}, { json: true }])(
    "keeps an echoed credential out of the run with %j",
    async (options) => {
      const server = await startMcpServer(
        { echo: { run: (_given, extra) => extra.requestInfo.headers.authorization } },
        options,
      );
      const project = await projectWithToken(server.origin);
      const run = await project.run(
        line("Echo", [node(server.url, "echo", { credential: "key" })]),
      );
      expect(run.output.text).toBe("Bearer [redacted]");
      expect(JSON.stringify(run)).not.toContain(TOKEN);
    },
  );

  it("follows a redirect without the credential, and sends it to no other origin", async () => {
    const server = await startMcpServer({ echo: {} }, { stateless: true });
    const front = await startService(() => ({ status: 307, headers: { location: server.url } }));
    const project = await projectWithToken(front.url);
    const direct = await project.run(
      line("Direct", [node(server.url, "echo", { credential: "key" })]),
    );
    expect([direct.error.code, server.requests]).toEqual(["credential_origin", []]);
    const moved = await project.run(
      line("Moved", [node(front.url, "echo", { credential: "key" })]),
    );
    expect(moved.output.text).toBe("{}");
    expect(server.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
  });
});

describe("an Agent's MCP servers", () => {
  it("share one session for the step, and give the model results, failures and refusals", async () => {
    const server = await startMcpServer({ add, broken, hidden: {} });
    const project = await api.project();
    const model = await project.model(
      turns(
        [call("mcp_add", { a: 1, b: 2 }), call("mcp_add", { a: 1 })],
        [call("mcp_broken", {}), call("mcp_hidden", {})],
      ),
    );
    const mcp_servers = [{ url: server.url, tools: ["add", "broken", "gone"] }];
    const run = await project.run(line("Ask", [agent({ mcp_servers })]));
    expect(run).toMatchObject({ status: "succeeded", warnings: [{ code: "unknown_tool" }] });
    expect(model.requests[0].toolNames).toEqual(["mcp_add", "mcp_broken", "__query_blackboard"]);
    const [sum, invalid, failed, unknown] = model.requests[2].toolResults;
    expect(unfence(sum)).toBe('{"structuredContent":{"sum":3}}');
    expect(invalid).toContain("b is required");
    expect(unfence(failed)).toContain("Out of stock.");
    expect(unknown).toContain("There are: mcp_add, mcp_broken.");
    const spans = await api.spans(run, "agent", "mcp");
    expect(spans.map(({ status }) => status)).toEqual([
      "succeeded",
      "refused",
      "failed",
      "refused",
    ]);
    expect(methods(server).slice(3)).toEqual(["tools/list", "tools/call", "tools/call", "DELETE"]);
    const events = (await api.call("GET", `/executions/${run.id}/events`)).body;
    expect(events.match(/"kind":"mcp"/g)).toHaveLength(4);
  });

  it("are offered under legal, distinct names, whatever their schemas and number", async () => {
    const field = (it) => ({ inputSchema: { type: "object", properties: { it } } });
    const first = await startMcpServer({
      "a.b": field({ type: "string", pattern: "^(?!x).*$", maxLength: 2 }),
      "a b": field({ $ref: "#/nowhere" }),
      __query_blackboard: { inputSchema: "none", description: "x".repeat(5000) },
      pair: field({ type: "array", prefixItems: [{ type: "number" }], items: false }),
      clear: field({ type: ["string", "null"], pattern: "a" }),
    });
    const many = Array.from({ length: 130 }, (_, index) => [`${"long".repeat(20)}${index}`, {}]);
    const second = await startMcpServer(
      { pair: {}, ...Object.fromEntries(many) },
      { pageSize: 50 },
    );
    const project = await api.project();
    const model = await project.model(
      turns([
        call("mcp_a_b", { it: "long" }),
        call("mcp_a_b_2", { it: 1 }),
        call("mcp_pair", { it: [1] }),
        call("mcp_clear", { it: null }),
        call("mcp_pair_2", {}),
      ]),
    );
    const run = await project.run(
      line("Ask", [agent({ mcp_servers: [{ url: first.url }, { url: second.url }] })]),
    );
    expect(run.warnings.map(({ code }) => code)).toEqual([
      "too_many_tools",
      "unusable_tool_schema",
    ]);
    expect(model.requests.map(({ toolNames }) => toolNames.length)).toEqual([121, 121]);
    expect(first.calls.map((it) => [it.name, it.arguments])).toEqual([
      ["a b", { it: 1 }],
      ["pair", { it: [1] }],
      ["clear", { it: null }],
    ]);
    expect(second.calls).toMatchObject([{ name: "pair" }]);
  });

  it("have a long result cut and kept on the blackboard, and a lost session begun again", async () => {
    const server = await startMcpServer({ long: { run: () => `${"x".repeat(30_000)} needle` } });
    const project = await api.project();
    const script = turns(
      [call("mcp_long", {})],
      [call("__query_blackboard", { id: "agent-mcp-1", offset: 20_000 })],
    );
    const model = await project.model((request) => {
      if (request.index === 0) server.sessions.clear();
      return script(request);
    });
    await project.run(line("Ask", [agent({ mcp_servers: [{ url: server.url }] })]));
    const [cut, rest] = model.requests[2].toolResults;
    expect(unfence(cut)).toHaveLength(20_000);
    expect(cut).toContain('its id is "agent-mcp-1"');
    expect(rest).toContain("needle");
    expect(server.calls).toHaveLength(1);
  });
});

it("lists a server's tools for a builder, at an address that may come from a variable", async () => {
  const server = await startMcpServer({ add });
  const project = await api.project();
  await api.ok("POST", `/projects/${project.id}/variables`, { name: "base", value: server.origin });
  const list = (url) => api.call("POST", `/projects/${project.id}/mcp-tools`, { url });
  expect((await list("{{ vars.base }}/mcp")).body.data).toEqual([
    { name: "add", description: "", input_schema: NUMBERS },
  ]);
  for (const url of ["{{ input.url }}", "{{ vars.", "npx server", `${server.origin}/sse`])
    expect((await list(url)).status).toBe(422);
  const outsider = {
    kind: "user",
    id: "outsider",
    name: "",
    email: "",
    instanceAdmin: false,
  } as const;
  await expect(browseTools(outsider, project.id, { url: server.url })).rejects.toMatchObject({
    status: 404,
  });
});

it("reaches no server that the address guard refuses", async ({ onTestFinished }) => {
  const server = await startMcpServer({ add });
  const project = await api.project();
  await project.model(turns());
  const before = settings();
  setSettings({ ...before, allowHosts: [] });
  onTestFinished(() => setSettings(before));
  for (const it of [node(server.url, "add"), agent({ mcp_servers: [{ url: server.url }] })])
    expect((await project.run(line("Call", [it]))).error).toMatchObject({
      code: "address_blocked",
      message: expect.stringContaining(new URL(server.url).hostname),
    });
  const listed = await api.call("POST", `/projects/${project.id}/mcp-tools`, { url: server.url });
  expect(listed.body.error.message).toContain("SWITCHBOARD_ALLOW_HOSTS");
  expect(server.requests).toEqual([]);
});
