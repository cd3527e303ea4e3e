import { afterEach, describe, expect, it } from "vitest";
import { agent, call, line, turns } from "@/test/documents";
import { closeMcpServers, says, startMcpServer } from "@/test/mcp-server";
import { useRuntime } from "@/test/runtime";
import { gate, NEVER, startService } from "@/test/web-service";

const api = useRuntime();
afterEach(closeMcpServers);

const TOKEN = "token-0123456789-abcdef";
const calling = (url, tool, more = {}) =>
  line("Call", [{ id: "mcp", type: "mcp_tool", config: { url, tool, ...more } }]);
const methods = (server) => server.requests.map(({ what }) => what);

describe("a server that speaks only the revision 2026-07-28", () => {
  it.each([{}, { json: true }])("is called with %j, with no handshake or session", async (more) => {
    const region = { type: "string", "x-mcp-header": "Region" };
    const find = {
      inputSchema: { type: "object", properties: { region } },
      run: (given) => ({ ...says("Found."), structuredContent: given }),
    };
    const server = await startMcpServer(
      { other: {}, find },
      { ...more, modern: true, pageSize: 1 },
    );
    const project = await api.project();
    const { output } = await project.run(
      calling(server.url, "find", { arguments: { region: "eu" } }),
    );
    expect(output).toMatchObject({ text: "Found.", structuredContent: { region: "eu" } });
    expect(methods(server)).toEqual(["server/discover", "tools/list", "tools/list", "tools/call"]);
    expect(server.requests[3].headers).toMatchObject({
      "mcp-protocol-version": "2026-07-28",
      "mcp-name": "find",
      "mcp-param-region": "eu",
      "idempotency-key": expect.any(String),
    });
  });

  it("gets an Agent's credential with each request, and cannot echo it into the run", async () => {
    const server = await startMcpServer(
      { echo: { run: () => `It is ${TOKEN}.` } },
      { modern: true },
    );
    const project = await api.project();
    const credential = { name: "key", type: "bearer", token: TOKEN, origins: [server.origin] };
    await api.ok("POST", `/projects/${project.id}/credentials`, credential);
    const model = await project.model(turns([call("mcp_echo", {})]));
    await project.run(
      line("Ask", [agent({ mcp_servers: [{ url: server.url, credential: "key" }] })]),
    );
    expect(model.requests[1].toolResults[0]).toContain("It is [redacted].");
    expect(server.requests.map(({ headers }) => headers.authorization)).toEqual(
      Array(3).fill(`Bearer ${TOKEN}`),
    );
  });

  it("learns that a run is cancelled when the call hangs up", async () => {
    const [began, stopped] = [gate(), gate()];
    const run = (_given, { signal }) => {
      signal.addEventListener("abort", stopped.open);
      began.open();
      return NEVER;
    };
    const server = await startMcpServer({ wait: { run } }, { modern: true });
    const project = await api.project();
    const started = await api.start(await project.publish(calling(server.url, "wait")));
    await began.opened;
    await api.ok("POST", `/executions/${started.id}/cancel`);
    await stopped.opened;
    expect(methods(server).at(-1)).toBe("tools/call");
  });

  it("fails the step with the error that a tool throws", async () => {
    const broken = { run: () => Promise.reject(new Error("No disk.")) };
    const server = await startMcpServer({ broken }, { modern: true });
    const { error } = await (await api.project()).run(calling(server.url, "broken"));
    expect(error).toMatchObject({
      code: "mcp_error",
      message: expect.stringContaining("No disk."),
    });
  });
});

it("falls back on the earlier handshake when a server breaks on the new one", async () => {
  const server = await startMcpServer({ echo: {} }, { stateless: true });
  const front = await startService(({ body }) =>
    body.includes("server/discover")
      ? { status: 500 }
      : { status: 307, headers: { location: server.url } },
  );
  expect((await (await api.project()).run(calling(front.url, "echo"))).output.text).toBe("{}");
});

it.each([{ modern: true }, { stateless: true }])(
  "sends and receives a long number exactly with %j",
  async (options) => {
    const ID = "9007199254740993123";
    const properties = { id: { type: "integer", maximum: "#9223372036854775807" }, text: {} };
    const run = () => ({ content: [], structuredContent: { id: `#${ID}` } });
    const server = await startMcpServer(
      { get: { inputSchema: { type: "object", properties }, run } },
      options,
    );
    // The SDK cannot write such a number, so this relay takes the quotes off.
    const front = await startService(async ({ method, headers: received, body }) => {
      const { host: _host, "content-length": _length, ...headers } = received;
      const reply = await fetch(server.url, { method, headers, body });
      const text = (await reply.text()).replace(/"#(\d+)"/g, "$1");
      return {
        status: reply.status,
        headers: { "content-type": reply.headers.get("content-type") ?? "" },
        body: text,
      };
    });
    const project = await api.project();
    const { output } = await project.run(
      calling(front.url, "get", { arguments: { id: ID, text: ID } }),
    );
    expect(output.structuredContent).toEqual({ id: ID });
    expect(server.requests.at(-1).text).toContain(`"arguments":{"id":${ID},"text":"${ID}"}`);
  },
);
