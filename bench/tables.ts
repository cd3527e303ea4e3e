// Attaching a large CSV and answering a grouped sum, over HTTP, against what DuckDB alone takes.
import { writeFileSync } from "node:fs";
import path from "node:path";
import { Readable } from "node:stream";
import { DuckDBInstance } from "@duckdb/node-api";
import { request } from "undici";
import { unfence } from "@/lib/core/fence";
import { call, line, superAgent } from "@/test/documents";
import { startModelServer } from "@/test/model-server";
import { cleanUp, startServer, temporaryFolder } from "@/test/process";
import { MACHINE } from "./machine";
import { percentile } from "./percentile";
import { apiOf, chain, publish } from "./workloads";

const ROUNDS = 7;
const REGIONS = ["east", "north", "south", "west"];
const sumOver = (table: string): string =>
  `SELECT region, sum(amount) FROM ${table} GROUP BY region ORDER BY region`;

function salesCsv(rows: number): { bytes: Buffer; expected: string } {
  const cents = REGIONS.map(() => 0);
  const lines = Array.from({ length: rows }, (_, row) => {
    const amount = (row * 7919) % 100_000;
    const day = new Date(Date.UTC(2025, 0, 1 + (row % 365))).toISOString().slice(0, 10);
    cents[row % 4] = (cents[row % 4] ?? 0) + amount;
    const product = `product ${(row * 7) % 500}`;
    return [row + 1, REGIONS[row % 4], product, day, row % 17, (amount / 100).toFixed(2)].join(",");
  });
  return {
    bytes: Buffer.from(`id,region,product,day,quantity,amount\n${lines.join("\n")}\n`),
    expected: JSON.stringify(REGIONS.map((region, index) => [region, (cents[index] ?? 0) / 100])),
  };
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const ms = (time: number): string => `${time.toFixed(0)} ms`;

async function duckDbAlone(sql: string): Promise<void> {
  const instance = await DuckDBInstance.create(":memory:");
  const connection = await instance.connect();
  await connection.runAndReadAll(sql);
  connection.closeSync();
  instance.closeSync();
}

const server = await startServer();
const model = await startModelServer(({ toolResults: [result] }) =>
  result === undefined
    ? { calls: [call("__query_sales", { sql: sumOver("sales") })] }
    : { text: unfence(result) ?? result },
);
const post = apiOf(server.url, server.adminKey);

async function upload(projectId: string, bytes: Buffer): Promise<string> {
  const head = `--part\r\nContent-Disposition: form-data; name="file"; filename="sales.csv"\r\n\r\n`;
  const parts = [Buffer.from(head), bytes, Buffer.from("\r\n--part--\r\n")];
  const reply = await request(`${server.url}/api/v1/projects/${projectId}/files`, {
    method: "POST",
    headers: {
      authorization: `Bearer ${server.adminKey}`,
      "content-type": "multipart/form-data; boundary=part",
      "content-length": String(parts.reduce((sum, part) => sum + part.length, 0)),
    },
    body: Readable.from(parts),
  });
  if (reply.statusCode >= 300) throw new Error(await reply.body.text());
  return ((await reply.body.json()) as { id: string }).id;
}

try {
  console.log(`Node ${process.version}, ${MACHINE}`);
  const project = await post("/projects", { name: "Tables" });
  const connection = { name: "Scripted", base_url: model.url, model: "scripted" };
  await post(`/projects/${project.id}/llm-configs`, connection);
  const analyst = await publish(post, project.id, line("Analyst", [superAgent()]));

  const ask = async (fileId: string, expected: string): Promise<void> => {
    const body = { input: { message: "Sum by region" }, attachments: [fileId], wait: true };
    const run = await post<{ output?: { response?: string } }>(
      `/workflows/${analyst}/executions`,
      body,
    );
    if (!run.output?.response?.includes(expected)) throw new Error(JSON.stringify(run));
  };

  const measure = async (rows: number): Promise<number> => {
    const { bytes, expected } = salesCsv(rows);
    const csv = path.join(temporaryFolder(), "sales.csv");
    writeFileSync(csv, bytes);
    const scanning = sumOver(`read_csv('${csv}')`);
    const loading = `CREATE TABLE sales AS FROM read_csv('${csv}'); ${sumOver("sales")}`;
    const [scans, loads, first, second]: [number[], number[], number[], number[]] = [
      [],
      [],
      [],
      [],
    ];
    for (let round = 0; round < ROUNDS; round++) {
      let id = "";
      scans.push(await timed(() => duckDbAlone(scanning)));
      loads.push(await timed(() => duckDbAlone(loading)));
      first.push(await timed(async () => ask((id = await upload(project.id, bytes)), expected)));
      second.push(await timed(() => ask(id, expected)));
    }
    const whole = percentile(first);
    const against = (times: number[]): string =>
      `${ms(percentile(times))} (we take ${(whole / percentile(times)).toFixed(1)} times that)`;
    console.log(`${rows} rows, ${(bytes.length / 1e6).toFixed(1)} MB:
  attach and answer ${ms(whole)} (${ms(first[0] ?? NaN)} in the first round), second question ${ms(percentile(second))}
  DuckDB alone, loading a table and querying it: ${against(loads)}
  DuckDB alone, scanning the file and keeping nothing: ${against(scans)}`);
    return whole;
  };
  const [small, large] = [await measure(100_000), await measure(1_000_000)];
  console.log(`Ten times the rows takes ${(large / small).toFixed(1)} times as long`);

  const { workflowId, input } = await chain(post);
  const otherRunsDuring = async (work: Promise<unknown>): Promise<string> => {
    const times: number[] = [];
    const state = { isDone: false };
    const done = work.finally(() => (state.isDone = true));
    const run = (): Promise<unknown> =>
      post(`/workflows/${workflowId}/executions`, { input, wait: true });
    while (!state.isDone) times.push(await timed(run));
    await done;
    return `median ${ms(percentile(times))}, 99th percentile ${ms(percentile(times, 0.99))}`;
  };
  const { bytes, expected } = salesCsv(1_000_000);
  const attachOften = async (): Promise<void> => {
    for (let round = 0; round < ROUNDS; round++)
      await ask(await upload(project.id, bytes), expected);
  };
  const pause = new Promise((resolve) => setTimeout(resolve, 3000));
  console.log(`Other runs, alone: ${await otherRunsDuring(pause)}`);
  console.log(`Other runs, meanwhile: ${await otherRunsDuring(attachOften())}`);
} finally {
  await model.close();
  await cleanUp();
}
