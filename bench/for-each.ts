// Time and stored bytes of a For Each over 1,000 and over 10,000 items, against the built product.
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual, parseArgs } from "node:util";
import pg from "pg";
import type { ExecutionView } from "@/lib/core/execution-views";
import type { JsonObject } from "@/lib/core/json";
import { isFinal } from "@/lib/core/run";
import { openLocalPostgres } from "@/lib/platform/db/local/local-postgres";
import { createLog } from "@/lib/platform/settings/create-log";
import { setLog } from "@/lib/platform/settings/log";
import { end, fields, http, line, start } from "@/test/documents";
import { cleanUp, startServer, temporaryFolder } from "@/test/process";
import { closeServices, startService } from "@/test/web-service";
import { MACHINE } from "./machine";
import { apiOf, publish } from "./workloads";

const { values } = parseArgs({ options: { http: { type: "boolean", default: false } } });

setLog(createLog("warn"));
const postgres = await openLocalPostgres(temporaryFolder());
const server = await startServer({ DATABASE_URL: postgres.url });
const service = await startService();
const client = new pg.Client(postgres.url);
await client.connect();
const post = apiOf(server.url, server.adminKey);

async function storedBytes(): Promise<number> {
  // Without the old versions of rows, whose room PostgreSQL uses again.
  await client.query("VACUUM FULL");
  const size = "SELECT pg_database_size(current_database())::float8 AS bytes";
  return (await client.query<{ bytes: number }>(size)).rows[0]?.bytes ?? 0;
}

async function waitUntilFinal(id: string): Promise<void> {
  const read = "SELECT status FROM executions WHERE id = $1";
  while (!isFinal((await client.query<{ status: string }>(read, [id])).rows[0]?.status ?? ""))
    await sleep(10);
}

/** The time runs from the request until the whole run, with all its children, has been read. */
async function measure(workflowId: string, count: number): Promise<[number, number]> {
  const list = Array.from({ length: count }, (_, index) => index);
  const before = await storedBytes();
  const began = performance.now();
  const { id } = await post(`/workflows/${workflowId}/executions`, { input: { list } });
  await waitUntilFinal(id);
  const headers = { authorization: `Bearer ${server.adminKey}` };
  const reply = await fetch(`${server.url}/api/v1/executions/${id}`, { headers });
  const { output, error } = (await reply.json()) as ExecutionView;
  const seconds = (performance.now() - began) / 1000;
  const expected: JsonObject = { results: list.map((got) => ({ got })), errors: [] };
  if (!isDeepStrictEqual(output, expected)) throw new Error(`Wrong results: ${error?.message}`);
  return [seconds, (await storedBytes()) - before];
}

try {
  console.log(`Node ${process.version}, ${MACHINE}`);
  const project = await post("/projects", { name: "For Each" });
  const effects = values.http ? [http("call", service.url)] : [];
  const item = [start(fields({ n: "integer" })), ...effects, end({ got: "{{ input.n }}" })];
  await publish(post, project.id, line("Item", item));
  const config = { source: "input.list", workflow_id: "item", item_field: "n", max_items: 10_000 };
  const each = [start(fields({ list: "array" })), { id: "each", type: "for_each", config }];
  const workflowId = await publish(post, project.id, line("Each", each));

  await measure(workflowId, 1000);
  const [few, fewBytes] = await measure(workflowId, 1000);
  console.log(`1,000 items: ${few.toFixed(2)} s, ${(fewBytes / 1e6).toFixed(2)} MB`);
  const [many, manyBytes] = await measure(workflowId, 10_000);
  console.log(`10,000 items: ${many.toFixed(2)} s, ${(manyBytes / 1e6).toFixed(2)} MB`);
  const times = `${(many / few).toFixed(1)} times the time`;
  console.log(`${times}, ${(manyBytes / fewBytes).toFixed(1)} times the bytes`);
} finally {
  await client.end();
  await server.kill();
  await Promise.all([closeServices(), postgres.close()]);
  await cleanUp();
}
