import { afterEach, expect, it } from "vitest";
import { Api, closeModels, stepOf } from "@/test/api-client";
import { createMigratedDatabase } from "@/test/database";
import { agent, call, line, turns } from "@/test/documents";
import { closeMcpServers, startMcpServer } from "@/test/mcp-server";
import { cleanUp, startServer } from "@/test/process";
import { gate, NEVER } from "@/test/web-service";

afterEach(async () => {
  await cleanUp();
  await Promise.all([closeModels(), closeMcpServers()]);
});

it("repeats only the call in flight after kill -9, under the same key", async () => {
  const stuck = gate();
  let hangs = true;
  const server = await startMcpServer({
    first: {},
    second: {},
    third: { run: () => (hangs ? (stuck.open(), NEVER) : "Third.") },
  });
  const variables = { DATABASE_URL: (await createMigratedDatabase()).url };
  let product = await startServer(variables);
  const remote = new Api((path, init) => fetch(product.url + path, init));
  const project = await remote.project();
  const model = await project.model(turns([call("mcp_second", {}), call("mcp_third", {})]));
  const document = line("Both", [
    { id: "mcp", type: "mcp_tool", config: { url: server.url, tool: "first" } },
    agent({ mcp_servers: [{ url: server.url }] }),
  ]);
  const started = await remote.start(await project.publish(document));
  await stuck.opened;

  await product.kill("SIGKILL");
  hangs = false;
  product = await startServer(variables);

  const run = await remote.final(started);
  expect(run.status).toBe("succeeded");
  expect(server.calls.map(({ name }) => name)).toEqual(["first", "second", "third", "third"]);
  const sent = server.requests.filter(({ what }) => what === "tools/call");
  expect(new Set(sent.map(({ headers }) => headers["idempotency-key"])).size).toBe(3);
  expect(server.requests.filter(({ what }) => what === "tools/list")).toHaveLength(2);
  expect(model.requests).toHaveLength(2);
  expect(stepOf(run, "agent").spans.map(({ kind, status }) => `${kind} ${status}`)).toEqual(
    ["model", "mcp", "mcp", "model"].map((kind) => `${kind} succeeded`),
  );
});
