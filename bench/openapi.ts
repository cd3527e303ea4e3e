// Imports each OpenAPI document of a folder, runs every workflow against a server of its own on
// loopback, and holds each request to the document. Usage: npm run bench -- openapi FOLDER
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { parse } from "yaml";
import { messageOf } from "@/lib/core/errors";
import type { ExecutionView } from "@/lib/core/execution-views";
import { listOf, objectOf, type JsonObject } from "@/lib/core/json";
import { tryJson } from "@/lib/core/json-text";
import { mapSchema, propertiesOf } from "@/lib/core/workflow/input-schema";
import type { ServiceReport } from "@/lib/features/imports/shapes";
import { FILE_PLACEHOLDER, sampleInput } from "@/lib/features/snippets/sample-input";
import { openLocalPostgres } from "@/lib/platform/db/local/local-postgres";
import { createLog } from "@/lib/platform/settings/create-log";
import { setLog } from "@/lib/platform/settings/log";
import { cleanUp, startServer, temporaryFolder } from "@/test/process";
import { closeServices, startService } from "@/test/web-service";
import { MACHINE } from "./machine";
import { RequestJudge } from "./openapi-judge";
import { apiOf } from "./workloads";

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Name a folder of OpenAPI documents, which may be gzipped.");

setLog(createLog("warn"));
const postgres = await openLocalPostgres(temporaryFolder());
const server = await startServer({ DATABASE_URL: postgres.url });
const service = await startService();
const post = apiOf(server.url, server.adminKey);

async function ask(address: string, body?: FormData): Promise<JsonObject> {
  const headers = { authorization: `Bearer ${server.adminKey}` };
  const reply = await fetch(`${server.url}/api/v1${address}`, {
    method: body ? "POST" : "GET",
    headers,
    body,
  });
  return (await reply.json()) as JsonObject;
}

/** Made from Start's schema alone, as a caller would. Of several alternatives it takes the first. */
function inputFor(schema: JsonObject, isFull: boolean, fileId: string): JsonObject {
  const wanted = mapSchema(schema, ({ anyOf, ...own }) => {
    const part = { ...own, ...objectOf(listOf(anyOf)[0]) };
    return isFull && part.properties
      ? { ...part, required: Object.keys(propertiesOf(part)) }
      : part;
  });
  return JSON.parse(
    JSON.stringify(sampleInput(wanted)).replaceAll(FILE_PLACEHOLDER, fileId),
  ) as JsonObject;
}

async function faultOf(
  { id, operation }: ServiceReport["workflows"][number],
  judge: RequestJudge,
  fileId: string,
): Promise<string | null> {
  const [start] = listOf(objectOf((await ask(`/workflows/${id}`)).draft).nodes);
  const schema = objectOf(objectOf(objectOf(start).config).input_schema);
  for (const isFull of [false, true]) {
    const input = inputFor(schema, isFull, fileId);
    const run = await post<ExecutionView>(`/workflows/${id}/executions`, { input, wait: true });
    const request = service.requests.pop();
    const fault =
      request && !run.error
        ? await judge.faultOf(operation, request, isFull)
        : (run.error?.message ?? "nothing was sent");
    if (fault) return `with ${isFull ? "all" : "the required"} fields, ${fault}`;
  }
  return null;
}

async function measure(file: string): Promise<[passed: number, all: number]> {
  const bytes = readFileSync(file);
  const document = (file.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
  const judge = new RequestJudge(
    objectOf(tryJson(document) ?? parse(document, { maxAliasCount: -1 })),
  );
  const project = `/projects/${(await post("/projects", { name: path.basename(file) })).id}`;
  const form = new FormData();
  form.set("file", new Blob(["Some words"]), "sample.txt");
  const fileId = String((await ask(`${project}/files`, form)).id);
  const began = performance.now();
  const report = await post<ServiceReport>(`${project}/imports/openapi`, {
    document,
    base_url: service.url,
    publish: true,
  });
  const seconds = ((performance.now() - began) / 1000).toFixed(1);
  for (const { operation, reason } of report.skipped)
    console.log(`  ${operation}: skipped. ${reason}`);
  let passed = 0;
  for (const workflow of report.workflows) {
    const fault = await faultOf(workflow, judge, fileId).catch(messageOf);
    if (fault) console.log(`  ${workflow.operation}: ${fault.slice(0, 250)}`);
    else passed++;
  }
  console.log(
    `${path.basename(file)}: ${report.workflows.length} of ${judge.count} published in ${seconds} s, ${passed} accepted`,
  );
  return [passed, judge.count];
}

try {
  console.log(`Node ${process.version}, ${MACHINE}`);
  let [passed, all] = [0, 0];
  for (const name of readdirSync(folder).filter((it) => /\.(json|ya?ml)(\.gz)?$/.test(it))) {
    const [good, count] = await measure(path.join(folder, name));
    [passed, all] = [passed + good, all + count];
  }
  console.log(`${passed} of ${all} operations, ${((100 * passed) / all).toFixed(1)}%`);
} finally {
  await server.kill();
  await Promise.all([closeServices(), postgres.close()]);
  await cleanUp();
}
