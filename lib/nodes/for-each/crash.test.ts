import { afterEach, expect, it } from "vitest";
import { Api } from "@/test/api-client";
import { createMigratedDatabase } from "@/test/database";
import { end, fields, forEach, graph, http, line, start, subWorkflow } from "@/test/documents";
import { cleanUp, startServer } from "@/test/process";
import { closeServices, NEVER, startService } from "@/test/web-service";

afterEach(() => Promise.all([cleanUp(), closeServices()]));

it("finishes a For Each and a Sub-workflow that were killed in the middle, and starts no child twice", async () => {
  const variables = { DATABASE_URL: (await createMigratedDatabase()).url };
  let server = await startServer(variables);
  const api = new Api((path, init) => fetch(server.url + path, init));
  const stuck = new Set(["/1", "/4", "/99"]);
  const service = await startService(({ url }) =>
    stuck.delete(url) ? NEVER : { status: url === "/2" ? 400 : 200 },
  );
  const project = await api.project();
  const get = http("get", `${service.url}/{{ input.n }}`);
  await project.publish(line("Item", [start(fields({ n: "integer" })), get, end("{{ input.n }}")]));
  const nodes = [
    start({}),
    forEach("item", { concurrency: 2, on_item_error: "continue" }),
    subWorkflow("item", { input: { n: 99 } }),
    end(),
  ];
  const both = await project.publish(
    graph("Both", nodes, ["start > each > end", "start > sub > end"]),
  );
  const started = await api.start(both, { list: [0, 1, 2, 3, 4, 5] });
  await expect.poll(() => stuck.size, { timeout: 45_000 }).toBe(0);

  await server.kill("SIGKILL");
  server = await startServer(variables);

  const run = await api.final(started);
  expect(run.output).toMatchObject({
    each: { results: [0, 1, null, 3, 4, 5], errors: [{ index: 2 }] },
    sub: 99,
  });
  expect(run.children).toHaveLength(7);
  // Only the requests that were in flight are made again.
  expect(service.paths().sort().join("")).toBe("/0/1/1/2/3/4/4/5/99/99");
});
